models:
  - name: int_risk_fits
    description: >-
      A row per commodity, model group and horizon: the task that fits the risk model of every year.
      The read_task_output macro reads the outputs.
