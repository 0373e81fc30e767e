"""The GM's rulings under the grid rules."""
