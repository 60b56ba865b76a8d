models:
  - name: int_risk_forecasts
    description: >-
      A row per day and horizon of each studied spread, and per day of every other pair at the
      first_notice horizon, with the quantiles of its value on target_date.
