"""The GM's rulings, written once for every ruleset. A ruleset supplies only the hooks that touch its own fields."""
