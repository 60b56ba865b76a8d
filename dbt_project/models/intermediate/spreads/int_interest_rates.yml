models:
  - name: int_interest_rates
    description: >
      A row per date with a futures price, with the interest rate for full carry. is_target_rate is
      true if neither a short rate nor default_pct applies. The rate is null before fed_target_rates
      starts.
    data_tests:
      - unique_key: {arguments: {columns: [date]}}

unit_tests:
  - name: test_interest_rates_prefer_short_rates_to_target_rate
    description: The target changes on 01-04. The short rates are current on 01-05 and 01-06.
    model: int_interest_rates
    given:
      - input: ref('stg_spread_settings')
        format: sql
        rows: >
          select ['sofr', 'libor'] as short_rates, null::double as margin_pct,
          null::double as default_pct
      - &short_rates
        input: ref('int_series_availability')
        format: csv
        rows: |
          series,available_date,expiry_date,value
          sofr,2020-01-05,2020-01-05,3
          libor,2020-01-05,2020-01-06,4
      - &target_rates
        input: ref('fed_target_rates')
        format: csv
        rows: |
          effective_date,lower_pct,upper_pct
          2020-01-02,0,0.25
          2020-01-04,1,1.25
      - input: ref('futures_prices')
        format: sql
        rows: select date '2020-01-01' + unnest([0, 2, 3, 4, 5, 6]) as date
    expect:
      format: csv
      rows: |
        date,interest_rate_pct,interest_source
        2020-01-01,,
        2020-01-03,2.3375,Fed target midpoint + 2.2125
        2020-01-04,3.3375,Fed target midpoint + 2.2125
        2020-01-05,5.2125,sofr + 2.2125
        2020-01-06,6,libor + 2
        2020-01-07,3.3375,Fed target midpoint + 2.2125

  - name: test_interest_rates_apply_declared_default_and_margin
    model: int_interest_rates
    given:
      - input: ref('stg_spread_settings')
        format: sql
        rows: select ['sofr'] as short_rates, 1::double as margin_pct, 7::double as default_pct
      - *short_rates
      - *target_rates
      - input: ref('futures_prices')
        format: sql
        rows: select date '2020-01-01' + unnest([0, 3, 4]) as date
    expect:
      format: csv
      rows: |
        date,interest_rate_pct,interest_source
        2020-01-01,7,interest.default_pct
        2020-01-04,7,interest.default_pct
        2020-01-05,4,sofr + 1
