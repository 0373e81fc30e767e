"""Dice, questions, events and the battle that runs them. Knows no ruleset."""
