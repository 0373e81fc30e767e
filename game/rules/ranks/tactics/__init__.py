"""How the computer plays under the strike-rank rules. Its numbers are judgement, not rules."""
