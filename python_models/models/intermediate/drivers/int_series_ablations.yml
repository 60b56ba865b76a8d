models:
  - name: int_series_ablations
    config:
      meta: {partition_key: [study, contract_year]}
    description: >-
      A row per study with series, spread and expired contract year: the task that predicts its days
      with each series toggled. The read_task_output macro reads the outputs.
