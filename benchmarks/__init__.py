"""Speed and strength, each printed beside its target. Run one with `python -m benchmarks.NAME`."""
