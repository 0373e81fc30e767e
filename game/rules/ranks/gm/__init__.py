"""The GM's rulings under the strike-rank rules."""
