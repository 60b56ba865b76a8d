models:
  - name: int_dynamics_features
    description: >-
      One row per study, window and series, with a column per feature of the dynamics set. Only
      studies that request one of these features have rows.
