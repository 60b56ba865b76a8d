models:
  - name: seasonal_bands
    description: "Is a spread high or low for the time of year? A row per day of a calendar spread or a structure that at least 3 of the 15 earlier years quoted at the same days to expiry."
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, contract_year, date]}}
      # The tolerance allows for rounding error in quantile_cont when values tie.
      - expression_is_true:
          name: seasonal_bands_values_are_in_range
          arguments:
            expression: >
              years between 3 and 15 and percentile between 0 and 1
              and (percentile_of_carry is not null) = (carry_years >= 3 and pct_full_carry is not null)
              and greatest(p10 - p25, p25 - p50, p50 - p75, p75 - p90) <= 1e-9 * (1 + abs(p10) + abs(p90))
    columns:
      - {name: commodity, data_type: varchar, description: "The commodity's name, as in contracts."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes, or a structure's commodity_spread in study_spreads."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: days_to_expiry, data_type: integer, description: "Calendar days to the near leg's last trading day."}
      - {name: value, data_type: double, description: "Near settle minus far settle, so carry is negative; or a structure's weighted sum. In the price unit."}
      - {name: years, data_type: integer, description: "The number of earlier years in the band. Each contributes one value."}
      - {name: percentile, data_type: double, description: "The fraction of those years below value; a tie counts half."}
      - {name: p10, data_type: double, description: "The 10th percentile, in the price unit."}
      - {name: p25, data_type: double, description: "The 25th percentile, in the price unit."}
      - {name: p50, data_type: double, description: "The 50th percentile, in the price unit."}
      - {name: p75, data_type: double, description: "The 75th percentile, in the price unit."}
      - {name: p90, data_type: double, description: "The 90th percentile, in the price unit."}
      - {name: pct_full_carry, data_type: double, description: "As in calendar_spreads. NULL for a structure."}
      - {name: carry_years, data_type: integer, description: "How many of the earlier years have a pct_full_carry. The carry columns are NULL under 3."}
      - {name: percentile_of_carry, data_type: double, description: "The fraction of those years below pct_full_carry; a tie counts half. Wide carry is high here, and low in percentile."}
      - {name: carry_p10, data_type: double, description: "The 10th percentile, in percent of full carry."}
      - {name: carry_p25, data_type: double, description: "The 25th percentile, in percent of full carry."}
      - {name: carry_p50, data_type: double, description: "The 50th percentile, in percent of full carry."}
      - {name: carry_p75, data_type: double, description: "The 75th percentile, in percent of full carry."}
      - {name: carry_p90, data_type: double, description: "The 90th percentile, in percent of full carry."}

unit_tests:
  - name: seasonal_bands_use_earlier_years_only
    description: 2018 has no settle at 400 days, so the one at 401 is forward-filled. The 2020 band excludes 2021. 2017 has no full carry.
    model: seasonal_bands
    given:
      - input: ref('calendar_spreads')
        format: csv
        rows: |
          commodity,spread,contract_year,date,pct_full_carry
          corn,NZ,2018,2017-06-07,60
          corn,NZ,2019,2018-06-07,20
          corn,NZ,2020,2019-06-10,40
          corn,NZ,2021,2020-06-09,70
      - input: ref('int_spread_prices')
        format: csv
        rows: |
          commodity,spread,contract_year,date,days_to_expiry,value
          corn,NZ,2017,2016-06-09,400,10
          corn,NZ,2018,2017-06-07,401,20
          corn,NZ,2018,2017-06-10,398,99
          corn,NZ,2019,2018-06-07,400,30
          corn,NZ,2020,2019-06-10,400,20
          corn,NZ,2021,2020-06-09,400,40
    expect:
      format: csv
      rows: |
        contract_year,years,percentile,p25,p50,carry_years,percentile_of_carry,carry_p25
        2020,3,0.5,15,20,2,,
        2021,4,1,17.5,20,3,1,30
