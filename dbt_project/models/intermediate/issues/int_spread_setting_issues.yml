models:
  - name: int_spread_setting_issues
    description: >
      A row per series that a workspace setting names and that is not ingested, and a row if the
      built-in target rate is used long after its last verified date.

unit_tests:
  - name: test_spread_setting_issues_report_unmatched_series_and_stale_target_rate
    description: 2024-02-16 is 46 days after the last verified date.
    model: int_spread_setting_issues
    given:
      - input: ref('stg_spread_settings')
        format: sql
        rows: >
          select ['SOFR'] as short_rates, true as has_custom_short_rates,
          map {'a':'week'} as frequency, map {'b':'period_end'} as date_convention,
          map {'fred/SOFR':1, 'c':1} as publication_lag_days
      - {input: ref('prices'), rows: [{series: fred/SOFR}]}
      - {input: ref('fed_target_rates'), rows: [{effective_date: 2024-01-01}]}
      - {input: ref('int_interest_rates'), rows: [{date: 2024-02-16, is_target_rate: true}]}
    expect:
      format: csv
      rows: |
        issue_code,subject
        unmatched_setting_series,SOFR
        unmatched_setting_series,a
        unmatched_setting_series,b
        unmatched_setting_series,c
        stale_target_rate,interest

  - name: test_spread_setting_issues_ignore_default_short_rates_and_recent_target_rate
    model: int_spread_setting_issues
    given:
      - input: ref('stg_spread_settings')
        format: sql
        rows: >
          select ['fred/SOFR'] as short_rates, false as has_custom_short_rates,
          map {} as frequency, map {} as date_convention, map {} as publication_lag_days
      - {input: ref('prices'), rows: []}
      - {input: ref('fed_target_rates'), rows: [{effective_date: 2024-01-01}]}
      - input: ref('int_interest_rates')
        rows: [{date: 2024-02-15, is_target_rate: true}, {date: 2025-01-02, is_target_rate: false}]
    expect: {rows: []}
