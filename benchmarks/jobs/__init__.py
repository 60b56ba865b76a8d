"""A module per job. Each has an `iter_cases()` that yields `harness.Case`s."""
