"""Computer players, and battles played in batches."""
