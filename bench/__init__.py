"""Benchmarks. `python -m bench` runs them all, and `python -m bench odds` runs one."""
