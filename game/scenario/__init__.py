"""Reads and checks scenarios and lessons."""
