"""The main ruleset: percentile combat with Combat Actions on a square grid."""
