models:
  - name: spread_outlook
    description: "Where should the spread have traded, given what was known that day? A row per study, spread, settled day and model, always out of sample."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, date, model]}}
      - expression_is_true:
          name: spread_outlook_quantiles_are_ordered
          arguments:
            expression: >
              p10 <= p25 and p25 <= p50 and p50 <= p75 and p75 <= p90
              and isfinite(p90 - p10)
      - references:
          name: spread_outlook_references_spread_samples
          arguments:
            columns: [study, spread, contract_year, date]
            to: ref('spread_samples')
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: model, data_type: varchar, description: "seasonal, forest, fundamentals or carryout. For a commodity with no WASDE table, seasonal or price_only."}
      - {name: actual, data_type: double, description: "The spread's settle."}
      - {name: p10, data_type: double, description: "The 10th percentile, in the price unit."}
      - {name: p25, data_type: double, description: "The 25th percentile, in the price unit."}
      - {name: p50, data_type: double, description: "The 50th percentile, in the price unit."}
      - {name: p75, data_type: double, description: "The 75th percentile, in the price unit."}
      - {name: p90, data_type: double, description: "The 90th percentile, in the price unit."}
      - {name: is_outside_training, data_type: boolean, description: "True if any input of the model is outside its range on the training days."}
