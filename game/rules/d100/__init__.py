"""What the percentile games, `grid`, `ranks` and `modern`, have in common."""
