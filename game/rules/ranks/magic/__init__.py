"""Spirit magic."""
