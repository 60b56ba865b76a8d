models:
  - name: int_tsfresh_features
    description: >-
      One row per features study, window and series, with a column for each of the 21 features of
      the default set, under tsfresh's names and definitions.

unit_tests:
  - name: test_tsfresh_features_counts_mean_value_as_neither_above_nor_below
    model: int_tsfresh_features
    given:
      - input: ref('int_window_paths')
        format: sql
        rows: >
          select 's' as study, 'features' as kind, 0 as window_id, 'a' as series,
          [0.25, 0, 0.25, 0.5, 1, 1, 0.5, 0.5]::double[] as path
    expect:
      rows:
        - sum_values: 4
          mean: 0.5
          median: 0.5
          first_location_of_minimum: 0.125
          first_location_of_maximum: 0.5
          longest_strike_below_mean: 3
          longest_strike_above_mean: 2
          count_below_mean: 3
          count_above_mean: 2
