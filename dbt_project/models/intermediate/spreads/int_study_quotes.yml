models:
  - name: int_study_quotes
    description: >
      A row per study, spread, contract year and date, with the latest WASDE report released by that date:
      the point-in-time join. study is null for a commodity that has no study. A report newer than
      the last settle adds a row that repeats that settle_date. The key is not tested, as the table
      can have millions of rows.

unit_tests:
  - name: test_study_quotes_joins_latest_report_and_near_leg_crop_year
    description: The May report adds 2021/22. The June report is newer than the last settle.
    model: int_study_quotes
    given:
      - input: ref('int_last_settles')
        rows: [{study: s, commodity: corn, end_date: 2021-06-30, date: 2021-05-12}]
      - input: ref('int_spread_prices')
        format: csv
        rows: |
          commodity,spread,contract_year,date,is_structure
          corn,ZH,2021,2021-05-11,false
          corn,ZH,2021,2021-05-12,false
          corn,ZH,2021,2021-07-01,false
      - input: ref('stg_structures')
        rows: []
      - input: ref('int_spread_contracts')
        rows:
          - {commodity: corn, spread: ZH, contract_year: 2021, market_year: 2021, last_trade_date: 2021-12-14}
      - input: ref('int_wasde_report_dates')
        format: csv
        rows: |
          commodity,report_date,newest_market_year
          corn,2021-04-09,2020
          corn,2021-05-12,2021
          corn,2021-06-10,2021
          corn,2021-07-12,2021
    expect:
      format: csv
      rows: |
        date,settle_date,report_date,market_year,is_proxy_year
        2021-05-11,2021-05-11,2021-04-09,2020,true
        2021-05-12,2021-05-12,2021-05-12,2021,false
        2021-06-10,2021-05-12,2021-06-10,2021,false

  - name: test_study_quotes_gives_each_study_its_own_structure
    description: The market is cash-settled and has no WASDE table.
    model: int_study_quotes
    given:
      - input: ref('int_last_settles')
        rows:
          - {study: a, commodity: hogs, end_date: 2021-06-30, date: 2021-05-11}
          - {study: b, commodity: hogs, end_date: 2021-06-30, date: 2021-05-11}
      - input: ref('int_spread_prices')
        rows:
          - {commodity: hogs, spread: a/fly, contract_year: 2021, date: 2021-05-11, is_structure: true}
          - {commodity: hogs, spread: b/fly, contract_year: 2021, date: 2021-05-11, is_structure: true}
      - input: ref('stg_structures')
        rows:
          - {study: a, spread: fly, commodity_spread: a/fly}
          - {study: b, spread: fly, commodity_spread: b/fly}
      - input: ref('int_spread_contracts')
        rows:
          - {commodity: hogs, spread: a/fly, contract_year: 2021, last_trade_date: 2021-05-14}
          - {commodity: hogs, spread: b/fly, contract_year: 2021, last_trade_date: 2021-05-21}
      - input: ref('int_wasde_report_dates')
        rows: []
    expect:
      format: csv
      rows: |
        study,spread,days_to_expiry,is_before_first_notice,report_date
        a,fly,3,true,
        b,fly,10,true,
