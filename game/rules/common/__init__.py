"""What more than one ruleset needs."""
