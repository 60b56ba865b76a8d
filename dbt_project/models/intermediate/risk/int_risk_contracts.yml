models:
  - name: int_risk_contracts
    description: >-
      A row per pair or structure of a studied commodity, and contract year. final_date is first
      notice, or the last trading day if that is earlier. A commodity's calendar spreads share one
      model_group, and each structure has its own.
