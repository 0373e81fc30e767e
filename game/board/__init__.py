"""Squares, walls, bases, paths and sight. Knows no rules."""
