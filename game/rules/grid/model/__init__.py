"""What there is: gear, bodies, spells, figures, the state and its events."""
