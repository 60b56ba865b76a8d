models:
  - name: int_panel_windows
    description: >-
      One row per study and window. Window 0 is the study's full window. Trial windows trim up to
      10% at each end, and are used to compute confidence. History windows are expanding or rolling.
      Positions are 1-based and inclusive.
    data_tests:
      - unique_key: {arguments: {columns: [study, window_id]}}
