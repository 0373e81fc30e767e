"""Blows, shots and their effects."""
