"""A battle in the terminal, in plain lines."""
