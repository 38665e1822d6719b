"""Scripts that measure MoB against its targets. Run one with `python -m benchmarks.NAME`."""
