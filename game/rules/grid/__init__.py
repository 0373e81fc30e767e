"""The main ruleset: percentile combat with Combat Actions on a grid of 2 m squares."""
