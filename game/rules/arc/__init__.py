"""Fast fights, where the margin of one roll settles both the hit and the damage."""
