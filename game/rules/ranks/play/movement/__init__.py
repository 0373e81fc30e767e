"""Moving rank by rank, facing, and footwork in melee."""
