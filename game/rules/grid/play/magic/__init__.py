"""Casting spells, and their effects."""
