"""Spearpoint, a miniatures skirmish game."""
