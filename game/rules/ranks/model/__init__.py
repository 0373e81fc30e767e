"""Gear, figures, the state, its events, and the numbers that follow from them."""
