models:
  - name: stg_feature_definitions
    description: A row per feature that a features study can use, with its labels.
    data_tests:
      - unique_key: {arguments: {columns: [feature]}}
