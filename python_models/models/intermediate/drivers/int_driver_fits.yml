models:
  - name: int_driver_fits
    config:
      meta: {partition_key: [study]}
    description: >-
      A row per study and spread: the task that ranks its features and computes their effects. The
      read_task_output macro reads the outputs.
