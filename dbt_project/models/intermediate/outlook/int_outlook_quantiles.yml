models:
  - name: int_outlook_quantiles
    description: >
      Each model's predicted quantiles and the actual settle, which is null on a report day after
      the last settle. A row per study, spread, contract year, day and model.
