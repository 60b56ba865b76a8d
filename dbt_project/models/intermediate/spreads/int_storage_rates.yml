models:
  - name: int_storage_rates
    description: >
      A row per commodity and storage rate, and a row with a null rate_per_day per period whose rate
      is unknown. Each applies from start_date until the next starts.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, start_date]}}

unit_tests:
  - name: test_storage_rates_are_unknown_after_end_date
    description: >
      The first wheat rate has a successor on the next day. The second ends at a window's effective
      date, so the gap starts with that window's notice. Oats have no windows.
    model: int_storage_rates
    given:
      - input: ref('stg_storage_rates')
        format: csv
        rows: |
          commodity,announcement_date,start_date,end_date,rate_per_day
          wheat,2020-11-23,2020-12-19,2021-03-18,1
          wheat,2021-02-22,2021-03-19,2021-05-18,2
          wheat,2022-04-26,2022-05-19,,3
          oats,2020-01-01,2020-01-01,2021-05-18,4
      - input: ref('stg_observation_windows')
        format: csv
        rows: |
          commodity,notice_date,effective_date
          wheat,2021-02-22,2021-03-19
          wheat,2021-04-26,2021-05-19
    expect:
      format: csv
      rows: |
        commodity,announcement_date,start_date,rate_per_day
        wheat,2020-11-23,2020-12-19,1
        wheat,2021-02-22,2021-03-19,2
        wheat,2021-04-26,2021-05-19,
        wheat,2022-04-26,2022-05-19,3
        oats,2020-01-01,2020-01-01,4
        oats,2021-05-18,2021-05-19,
