models:
  - name: int_risk_scores
    description: >-
      A row per commodity, spread and horizon: the task that scores its forecasts and their
      baselines. The read_task_output macro reads the outputs.
