seeds:
  - name: fed_target_rates
    description: >
      A row per change of the Federal Reserve's target for the federal funds rate, in percent.
      effective_date is the day after the decision. The first and last rows are not changes: they
      are the first and last dates on which the target is verified.
    config:
      column_types: {lower_pct: double, upper_pct: double}
