models:
  - name: int_market_issues
    description: A row per entry of a study's `series` that names a futures contract, for data_issues.
