models:
  - name: storage_rate_windows
    description: "Is the variable storage rate about to change? A row per observation window, and day in it on which both legs settled and the current rate is known."
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, contract_year, date]}}
    columns:
      - {name: commodity, data_type: varchar, description: "The commodity, as studies.yml names it."}
      - {name: spread, data_type: varchar, description: "The month codes of the nearby spread that the window observes."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: mean_pct_full_carry, data_type: double, description: "The mean of daily_pct_full_carry in the window, up to and including that day."}
      - {name: implied_rate_per_day, data_type: double, description: "The storage rate from effective_date, if the window closed at that mean. It is an estimate: the exchange uses another interest rate."}
      - {name: window_start_date, data_type: date, description: "The window's first day."}
      - {name: window_end_date, data_type: date, description: "The window's last day: the expiry of the near leg's options."}
      - {name: effective_date, data_type: date, description: "The day on which the resulting rate starts."}
      - {name: current_rate_per_day, data_type: double, description: "The storage rate in force that day, in the price unit."}
      - {name: min_rate_per_day, data_type: double, description: "The floor of the rate from effective_date, as announced before that day."}
      - {name: decrease_threshold_pct, data_type: double, description: "A final mean at or below this lowers the rate."}
      - {name: increase_threshold_pct, data_type: double, description: "A final mean at or above this raises the rate."}
      - {name: daily_pct_full_carry, data_type: double, description: "That day's percent of full carry, with current_rate_per_day for the whole carry. calendar_spreads applies announced changes instead."}
      - {name: observed_day_count, data_type: integer, description: "The number of days in the mean."}
      - {name: window_day_count, data_type: integer, description: "The number of business days in the whole window. Prices are missing if observed_day_count is lower on window_end_date."}

unit_tests:
  - name: test_storage_rate_windows_compare_running_mean_with_thresholds
    description: >
      Over 60 days at 360 cents and 5%, interest is 3 cents. With 0.2 a day, full carry is 15.
      The daily percentages are 80, 60, 10 and -10. The first and last quotes are outside the window.
      The announced rate of 9 starts after the window, so it does not count.
    model: storage_rate_windows
    given:
      - &observation_windows
        input: ref('stg_observation_windows')
        format: csv
        rows: |
          commodity,spread,contract_year,window_start_date,window_end_date,effective_date,decrease_threshold_pct,increase_threshold_pct,step_per_day
          wheat,KN,2020,2020-03-23,2020-03-26,2020-05-19,50,80,0.1
      - &pairs
        input: ref('int_contract_pairs')
        format: csv
        rows: |
          commodity,spread,contract_year,storage_start_date,storage_end_date
          wheat,KN,2020,2020-05-01,2020-06-30
      - &spreads
        input: ref('calendar_spreads')
        format: csv
        rows: |
          commodity,spread,contract_year,date,value,near_settle,interest_rate_pct
          wheat,KN,2020,2020-03-20,-15,360,5
          wheat,KN,2020,2020-03-23,-12,360,5
          wheat,KN,2020,2020-03-24,-9,360,5
          wheat,KN,2020,2020-03-25,-1.5,360,5
          wheat,KN,2020,2020-03-26,1.5,360,5
          wheat,KN,2020,2020-03-27,-15,360,5
      - input: ref('int_storage_rates')
        format: csv
        rows: |
          commodity,announcement_date,start_date,rate_per_day
          wheat,2019-11-25,2019-12-19,7
          wheat,2020-03-23,2020-03-23,0.2
          wheat,2020-01-02,2020-05-19,9
      - {input: ref('stg_storage_rate_floors'), rows: []}
    expect:
      format: csv
      rows: |
        date,mean_pct_full_carry,implied_rate_per_day,current_rate_per_day,observed_day_count
        2020-03-23,80,0.3,0.2,1
        2020-03-24,70,0.2,0.2,2
        2020-03-25,50,0.1,0.2,3
        2020-03-26,35,0.1,0.2,4

  - name: test_storage_rate_windows_apply_floor_after_its_announcement
    description: The floor of 0.25 starts on the effective date, and that of 9 a day later.
    model: storage_rate_windows
    given:
      - *observation_windows
      - *pairs
      - *spreads
      - input: ref('int_storage_rates')
        rows:
          - {commodity: wheat, announcement_date: 2020-02-24, start_date: 2020-03-19, rate_per_day: 0.2}
      - input: ref('stg_storage_rate_floors')
        format: csv
        rows: |
          commodity,announcement_date,start_date,rate_per_day
          wheat,2010-01-01,2010-01-01,0.15
          wheat,2020-03-25,2020-05-19,0.25
          wheat,2020-01-02,2020-05-20,9
    expect:
      format: csv
      rows: |
        date,min_rate_per_day,implied_rate_per_day
        2020-03-23,0.15,0.3
        2020-03-24,0.15,0.2
        2020-03-25,0.15,0.15
        2020-03-26,0.25,0.25

  - name: test_storage_rate_windows_omit_days_with_unknown_rate
    description: The rate in force is unknown until an announcement after the settle of 03-24.
    model: storage_rate_windows
    given:
      - *observation_windows
      - *pairs
      - *spreads
      - input: ref('int_storage_rates')
        format: csv
        rows: |
          commodity,announcement_date,start_date,rate_per_day
          wheat,2019-08-26,2019-09-19,7
          wheat,2019-11-25,2019-12-19,
          wheat,2020-03-24,2020-03-19,0.2
      - {input: ref('stg_storage_rate_floors'), rows: []}
    expect:
      format: csv
      rows: |
        date,mean_pct_full_carry,observed_day_count
        2020-03-25,10,1
        2020-03-26,0,2
