models:
  - name: int_risk_features
    description: >-
      A row per pair or structure and day before final_date, with the regressors of the risk model.
      Each is a ratio, so none depends on the price unit. scale is the typical daily move.
