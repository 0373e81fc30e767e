"""The GM's rulings under these rules."""
