models:
  - name: decile_probabilities
    description: "Which decile of its history is the spread likely to be in? A row per study, spread, settled day and decile, always out of sample."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, date, decile]}}
      - aggregate_is_true:
          name: decile_probabilities_form_distribution
          arguments:
            group_by: [study, spread, contract_year, date]
            expression: >
              min(probability) > 0 and abs(sum(probability) - 1) < 1e-6
              and min(seasonal_probability) >= 0 and abs(sum(seasonal_probability) - 1) < 1e-6
              and count(*) filter (lower <= upper) = 10
              and count(*) filter (is_actual) = 1
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: decile, data_type: integer, description: "From 1, the widest carry, to 10, the steepest inversion."}
      - {name: lower, data_type: double, description: "The decile's lower edge, exclusive. Decile 1 is unbounded below, and shows the minimum training value."}
      - {name: upper, data_type: double, description: "The decile's upper edge, inclusive. Decile 10 is unbounded above, and shows the maximum training value."}
      - {name: probability, data_type: double, description: "The probability that the spread is in this decile."}
      - {name: seasonal_probability, data_type: double, description: "The fraction of training days in this decile, among those within 15 days of the same days to expiry."}
      - {name: is_actual, data_type: boolean, description: "True if the spread settled in this decile."}
