models:
  - name: int_risk_target_checksums
    description: >-
      Checksums of the studied spreads' settles, each dated no later than the first forecast whose
      outcome it can be. spread_risk depends on it so that an update fills in `actual`.
