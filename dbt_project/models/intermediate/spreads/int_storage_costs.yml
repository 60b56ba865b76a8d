models:
  - name: int_storage_costs
    description: >
      A row per contract pair and storage rate announcement, with the cost of storage from the near
      leg's delivery to the far leg's at the rates announced by announcement_date. It is null
      if the rate of any of those days is unknown.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, contract_year, announcement_date]}}

unit_tests:
  - name: test_storage_costs_accrue_daily_at_announced_rates
    description: Of 91 days, 17 are before the new rate starts.
    model: int_storage_costs
    given:
      - input: ref('int_contract_pairs')
        format: csv
        rows: |
          commodity,spread,contract_year,storage_start_date,storage_end_date
          corn,ZH,2019,2019-12-02,2020-03-02
          corn,ZH,2005,2005-12-01,2006-03-01
      - input: ref('int_storage_rates')
        format: csv
        rows: |
          commodity,announcement_date,start_date,rate_per_day
          corn,2008-01-01,2008-01-01,1
          corn,2018-07-10,2019-12-19,2
    expect:
      format: csv
      rows: |
        contract_year,announcement_date,storage_cost
        2019,2008-01-01,91
        2019,2018-07-10,165

  - name: test_storage_costs_are_null_if_any_day_has_unknown_rate
    description: >
      Each pair has 61 days. HK 2020 starts before the first rate, HK 2021 ends before the gap,
      KN 2021 overlaps the gap, and KN 2022 starts after it.
    model: int_storage_costs
    given:
      - input: ref('int_contract_pairs')
        format: csv
        rows: |
          commodity,spread,contract_year,storage_start_date,storage_end_date
          wheat,HK,2020,2020-03-01,2020-05-01
          wheat,HK,2021,2021-03-01,2021-05-01
          wheat,KN,2021,2021-05-01,2021-07-01
          wheat,KN,2022,2022-05-01,2022-07-01
      - input: ref('int_storage_rates')
        format: csv
        rows: |
          commodity,announcement_date,start_date,rate_per_day
          wheat,2020-02-24,2020-03-19,1
          wheat,2021-04-26,2021-05-19,
          wheat,2022-02-22,2022-03-19,2
    expect:
      format: csv
      rows: |
        spread,contract_year,announcement_date,storage_cost
        HK,2020,2020-02-24,
        HK,2020,2021-04-26,
        HK,2020,2022-02-22,
        HK,2021,2020-02-24,61
        HK,2021,2021-04-26,61
        HK,2021,2022-02-22,61
        KN,2021,2020-02-24,61
        KN,2021,2021-04-26,
        KN,2021,2022-02-22,
        KN,2022,2020-02-24,61
        KN,2022,2021-04-26,
        KN,2022,2022-02-22,122
