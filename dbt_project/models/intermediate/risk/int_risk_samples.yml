models:
  - name: int_risk_samples
    description: >-
      The training rows of the risk model: moves from the end of a week, in units of the macro
      compute_move_unit. date is the first day with a price in a year after the move ended,
      so the table does not change during a year.
