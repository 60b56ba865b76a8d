models:
  - name: int_risk_model_groups
    description: >-
      A row per risk model, with or without history. A contract is_deferred while it is more than
      260 trading days from first notice.
