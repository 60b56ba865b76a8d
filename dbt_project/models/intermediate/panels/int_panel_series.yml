models:
  - name: int_panel_series
    description: >-
      One row per study and matched series, with its missing-price counts. exclusion_code is null if
      the series is valid, and otherwise names the first check that it fails.
    data_tests:
      - unique_key: {arguments: {columns: [study, series]}}
