models:
  - name: int_risk_models
    description: >-
      A row per commodity, model group, horizon and calendar year, with the latest model that was
      fitted by that year. date is its 1 January.
