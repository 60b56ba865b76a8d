models:
  - name: int_panel_filled
    description: >-
      One row per study and series that spans the study's window, with a list of one price per
      period. Missing prices are interpolated linearly.

unit_tests:
  - name: test_panel_filled_interpolates_gaps_linearly
    description: The window starts inside a gap, and the input rows are unsorted.
    model: int_panel_filled
    given:
      - input: ref('int_panel_spans')
        rows:
          - {study: s, series: a, first_period: 1, start_period: 2, end_period: 6, covers_window: true}
      - input: ref('int_panel_prices')
        format: csv
        rows: |
          study,series,period,value
          s,a,7,20
          s,a,1,10
          s,a,5,40
          s,a,4,16
    expect:
      format: sql
      rows: >
        select 's' as study, 'a' as series, [4, 5] as observed_periods,
        [12, 14, 16, 40, 30]::double[] as prices
