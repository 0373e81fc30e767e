"""Numbers, gear, figures, the state and its events."""
