"""Benchmarks of carryout against its peers: `python -m benchmarks [JOB...]`."""
