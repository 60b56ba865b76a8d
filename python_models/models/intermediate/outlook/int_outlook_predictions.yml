models:
  - name: int_outlook_predictions
    config:
      meta: {partition_key: [study, contract_year]}
    description: >-
      A row per study, spread and contract year: the task that scores and explains its days. The
      read_task_output macro reads the outputs.
