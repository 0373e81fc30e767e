"""The grid rules' gear, bodies, spells, figures, state and events."""
