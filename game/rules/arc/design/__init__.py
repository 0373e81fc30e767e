"""The figure designer's forms, and creatures from other games."""
