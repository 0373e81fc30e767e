"""A scenario while it is being edited."""
