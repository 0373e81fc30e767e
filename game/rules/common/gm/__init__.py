"""The GM's rulings that any ruleset can offer."""
