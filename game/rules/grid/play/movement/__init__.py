"""Getting about, and what may interrupt it."""
