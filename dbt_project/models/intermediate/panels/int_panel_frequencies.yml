models:
  - name: int_panel_frequencies
    description: >-
      One row per study and matched series, with the series' inferred frequency and the panel's,
      which is the coarsest of them.

unit_tests:
  - name: test_panel_frequencies_selects_coarsest_regular_frequency
    description: The irregular series has gaps of 31 and 60 days, so it has no frequency.
    model: int_panel_frequencies
    given:
      - input: ref('stg_panel_studies')
        rows: [{study: s}]
      - input: ref('int_panel_sizes')
        format: sql
        rows: >
          select 's' as study, ['daily', 'weekly', 'irregular'] as series_names,
          null as rejection_reason
      - input: ref('frequencies')
        format: csv
        rows: |
          frequency,min_gap_days,max_gap_days,periods_per_year
          weekday,1,4,261
          week,5,9,52
          month,26,35,12
      - input: ref('prices')
        format: sql
        rows: |
          select series, date '2021-01-01' + unnest(day_offsets)::integer as date
          from (
              values ('daily', range(90)), ('weekly', range(0, 90, 7)), ('irregular', [0, 31, 91])
          ) as panel (series, day_offsets)
    expect:
      rows:
        - {series: daily, series_frequency: weekday, frequency: week}
        - {series: weekly, series_frequency: week, frequency: week}
        - {series: irregular, series_frequency: null, frequency: week}
