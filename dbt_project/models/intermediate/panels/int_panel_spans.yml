models:
  - name: int_panel_spans
    description: >-
      One row per study and series with a price between the study's start and end, with the series'
      first and last periods and the study's window. The window maximises the price count (series x
      periods), so it shrinks for a series that starts late or ends early only if that loses fewer
      prices than excluding the series.

unit_tests:
  - name: test_panel_spans_selects_window_with_most_prices
    description: >
      Starting at period 2 gives 3 x 9 prices, against 2 x 10 at period 1 and 4 x 2 at period 9.
    model: int_panel_spans
    given:
      - input: ref('stg_panel_studies')
        rows: [{study: s, kind: features}]
      - input: ref('int_panel_prices')
        format: sql
        rows: |
          select 's' as study, series, unnest([first, 10]) as period, false as is_before_start
          from (values ('a', 1), ('b', 2), ('c', 1), ('d', 9)) as panel (series, first)
    expect:
      format: csv
      rows: |
        series,start_period,end_period,covers_window
        a,2,10,true
        b,2,10,true
        c,2,10,true
        d,2,10,false
