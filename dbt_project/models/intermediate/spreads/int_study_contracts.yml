models:
  - name: int_study_contracts
    description: >
      A row per study, spread and contract year, with whether it has expired. Unlike int_last_settles, it
      changes only at an expiry, so a new day leaves the expired years of spread_samples untouched.
