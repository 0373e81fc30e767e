"""The GM's rulings under the arc rules."""
