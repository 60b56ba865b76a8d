models:
  - name: int_series_periods
    description: >
      A row per date of a feature or a short rate, with the length of its period and the first day
      on which its value is assumed to be known. estimated_release_date never decreases in date. The
      first three dates have no row unless the frequency is declared or is in publication_schedules.
      A CFTC series is the exception to both: each date has its available_date in int_position_values.

unit_tests:
  - name: test_series_periods_infer_frequency_from_earlier_gaps
    description: >
      The monthly series has stray rows on 01-15 and 04-02. The last series changes from daily to
      monthly. Each release is the next period's start plus the default lag.
    model: int_series_periods
    given:
      - input: ref('stg_spread_settings')
        format: sql
        rows: >
          select map {'x':'week'} as frequency, map {'x':'period_end'} as date_convention,
          map {'x':0} as publication_lag_days
      - &frequencies
        input: ref('publication_frequencies')
        format: csv
        rows: |
          frequency,max_gap_days,period_months,period_days,lag_days
          weekday,4,0,1,0
          week,9,0,7,7
          fortnight,14,0,14,14
          month,35,1,0,10
      - {input: ref('publication_schedules'), rows: []}
      - {input: ref('int_position_values'), rows: []}
      - input: ref('int_series_vintages')
        format: sql
        rows: |
          select series, date '2023-12-31' + unnest(days) as date, 1 as vintage_index
          from (values
              ('monthly', [1, 15, 32, 61, 92, 93, 122]),
              ('weekly', [1, 8, 15, 22]),
              ('fortnightly', [1, 15, 29, 43]),
              ('coarsened', [-2, -1, 0, 1, 32, 61, 92])
          ) as series_days (series, days)
    expect:
      format: csv
      rows: |
        series,date,estimated_release_date
        monthly,2024-03-01,2024-04-11
        monthly,2024-04-01,2024-05-11
        monthly,2024-04-02,2024-05-12
        monthly,2024-05-01,2024-06-11
        weekly,2024-01-22,2024-02-05
        fortnightly,2024-02-12,2024-03-11
        coarsened,2024-01-01,2024-01-02
        coarsened,2024-02-01,2024-02-02
        coarsened,2024-03-01,2024-03-02
        coarsened,2024-04-01,2024-05-11

  - name: test_series_periods_prefer_settings_to_schedules
    model: int_series_periods
    given:
      - input: ref('stg_spread_settings')
        format: sql
        rows: >
          select map {'start':'week', 'end':'week', 'fred/oil':'weekday', 'fred/cpi':'month'}
          as frequency, map {'end':'period_end'} as date_convention,
          map {'start':0, 'end':2, 'fred/late':3} as publication_lag_days
      - *frequencies
      - {input: ref('int_position_values'), rows: []}
      - input: ref('publication_schedules')
        format: csv
        rows: |
          series,frequency,lag_days
          fred/*,weekday,8
          fred/rate,weekday,0
          fred/late,weekday,0
      - input: ref('int_series_vintages')
        format: sql
        rows: >
          select unnest(['start', 'end', 'fred/oil', 'fred/cpi', 'fred/rate', 'fred/late'])
          as series, date '2024-01-01' as date, 1 as vintage_index
    expect:
      format: csv
      rows: |
        series,estimated_release_date
        start,2024-01-08
        end,2024-01-04
        fred/oil,2024-01-10
        fred/cpi,2024-02-11
        fred/rate,2024-01-02
        fred/late,2024-01-05

  - name: test_series_periods_follow_cftc_releases
    description: A declared lag delays a report, but never makes it available before its release.
    model: int_series_periods
    given:
      - input: ref('stg_spread_settings')
        format: sql
        rows: >
          select map {'x':'week'} as frequency, map {'x':'period_end'} as date_convention,
          map {'lagged':2} as publication_lag_days
      - *frequencies
      - {input: ref('publication_schedules'), rows: []}
      - input: ref('int_position_values')
        format: csv
        rows: |
          series,date,available_date
          plain,2025-09-23,2025-09-29
          plain,2025-09-30,2025-11-20
          lagged,2025-09-23,2025-09-29
          lagged,2025-09-30,2025-11-20
      - input: ref('int_series_vintages')
        format: sql
        rows: >
          select series, date '2025-09-23' + days as date, 1 as vintage_index
          from unnest(['plain', 'lagged']) as a (series), unnest([0, 7]) as b (days)
    expect:
      format: csv
      rows: |
        series,date,period_days,estimated_release_date
        plain,2025-09-23,7,2025-09-29
        plain,2025-09-30,7,2025-11-20
        lagged,2025-09-23,7,2025-10-02
        lagged,2025-09-30,7,2025-11-20
