models:
  - name: int_outlook_fits
    config:
      meta: {partition_key: [study, contract_year]}
    description: >-
      A row per study, spread and contract year: the task that fits its forests. The
      read_task_output macro reads the outputs.
