models:
  - name: int_panel_matches
    description: >-
      One row per study, entry of its series or exclude setting, and matching series. An entry that
      matches nothing has one row with a null series. An exact name takes precedence over a glob.
    data_tests:
      - unique_key: {arguments: {columns: [study, pattern, is_excluded, series]}}
