"""Scenarios, saves and the data that ships with the game."""
