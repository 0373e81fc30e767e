"""Blows, shots and what they do."""
