models:
  - name: int_requested_features
    description: >-
      One row per features study and feature that it lists, by name or through a feature set.
    data_tests:
      - unique_key: {arguments: {columns: [study, feature]}}
