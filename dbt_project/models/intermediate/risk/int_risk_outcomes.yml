models:
  - name: int_risk_outcomes
    description: >-
      A row per forecast of a studied contract that has reached final_date, with its quantiles and
      its outcome as moves. date is the first day with a price on or after final_date.
