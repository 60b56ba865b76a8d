models:
  - name: int_storage_rate_issues
    description: >
      A row per period with prices and an unknown variable storage rate, for the first window whose
      result is not recorded. It is a warning if no later rate is known.

unit_tests:
  - name: test_storage_rate_issues_report_closed_window_without_result
    description: >
      Wheat has prices in its second and third gaps, but not in its first. The KC wheat window is
      still open on its last price date.
    model: int_storage_rate_issues
    given:
      - input: ref('int_storage_rates')
        format: csv
        rows: |
          commodity,announcement_date,start_date,rate_per_day
          wheat,2020-04-27,2020-05-19,
          wheat,2020-06-29,2020-07-19,1
          wheat,2021-04-26,2021-05-19,
          wheat,2021-06-28,2021-07-19,1
          wheat,2022-04-25,2022-05-19,
          kc_wheat,2022-04-25,2022-05-19,
      - input: ref('stg_observation_windows')
        format: csv
        rows: |
          commodity,spread,contract_year,window_end_date,notice_date,effective_date
          wheat,KN,2020,2020-04-24,2020-04-27,2020-05-19
          wheat,KN,2021,2021-04-23,2021-04-26,2021-05-19
          wheat,NU,2021,2021-06-25,2021-06-28,2021-07-19
          wheat,KN,2022,2022-04-22,2022-04-25,2022-05-19
          wheat,NU,2022,2022-06-24,2022-06-27,2022-07-19
          kc_wheat,KN,2022,2022-04-22,2022-04-25,2022-05-19
      - input: ref('storage_rate_windows')
        format: csv
        rows: |
          commodity,spread,contract_year,date,mean_pct_full_carry,implied_rate_per_day,observed_day_count,window_day_count
          wheat,KN,2022,2022-04-21,79,0.165,22,24
          wheat,KN,2022,2022-04-22,81,0.265,23,24
      - input: ref('futures_prices')
        format: csv
        rows: |
          commodity,date
          wheat,2021-05-03
          wheat,2022-04-22
          kc_wheat,2022-04-21
    expect:
      rows:
        - severity: info
          subject: wheat KN 2021
          message: >-
            The storage rate window closed on 2021-04-23 and its result is not recorded, so percent
            of full carry is NULL after 2021-04-26, up to 2021-06-28. Check the rate and the date in
            the exchange's notice, and add this line to commodities.wheat.storage_rates in
            studies.yml: - {announced_on: 2021-04-26, starts_on: 2021-05-19, ends_on: 2021-07-18,
            rate_per_day: RATE}
        - severity: warning
          subject: wheat KN 2022
          message: >-
            The storage rate window closed on 2022-04-22 and its result is not recorded, so percent
            of full carry is NULL after 2022-04-25. Its mean over 23 of 24 days was 81.00%. Check
            the rate and the date in the exchange's notice, and add this line to
            commodities.wheat.storage_rates in studies.yml: - {announced_on: 2022-04-25,
            starts_on: 2022-05-19, ends_on: 2022-07-18, rate_per_day: 0.265}
