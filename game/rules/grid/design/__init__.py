"""Making figures: the keys as forms, and stat blocks from other games."""
