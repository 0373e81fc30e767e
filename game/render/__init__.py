"""Draws the board and its figures onto a surface. Decides nothing."""
