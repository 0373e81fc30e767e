"""The GM's panel."""
