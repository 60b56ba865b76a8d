models:
  - name: int_cluster_fits
    description: >-
      A row per clustering study and method: the task that clusters its series. The
      read_task_output macro reads the outputs.
    data_tests:
      - unique_key: {arguments: {columns: [study, method]}}
