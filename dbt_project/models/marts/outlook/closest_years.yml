models:
  - name: closest_years
    description: "Which past years were most similar to this one? Up to three rows per day: the earlier contract years with the closest core ratios at the same days to expiry."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, date, rank]}}
      - expression_is_true:
          name: closest_years_precede_their_day
          arguments:
            expression: >
              past_year < contract_year and past_date < date
      - references:
          name: closest_years_references_spread_samples
          arguments:
            columns: [study, spread, past_year, past_date]
            to: ref('spread_samples')
            to_columns: [study, spread, contract_year, date]
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: rank, data_type: integer, description: "1 is the closest."}
      - {name: past_year, data_type: integer, description: "The earlier contract year."}
      - {name: past_date, data_type: date, description: "The day of past_year with the same days to expiry."}
      - {name: distance, data_type: double, description: "The root mean square difference in the core ratios, in standard deviations."}
      - {name: past_value, data_type: double, description: "The spread on past_date."}
      - {name: past_final_value, data_type: double, description: "The spread's last settle in past_year. NULL until that year has expired, as of the row's date."}
