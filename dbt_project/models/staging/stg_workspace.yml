models:
  - name: stg_workspace
    description: One row, with the settings that belong to no study.
