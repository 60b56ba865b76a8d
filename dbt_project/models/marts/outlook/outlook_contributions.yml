models:
  - name: outlook_contributions
    description: "How much does each input contribute to the carryout median, which the board shows? A row per study, spread, contract year, day and term. A day's contributions sum to the median."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, date, feature]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: feature, data_type: varchar, description: "A feature; front_price; baseline, the trees' mean on the training days; or skew, the median minus the trees' mean."}
      - {name: feature_value, data_type: double, description: "The feature's value that day."}
      - {name: contribution, data_type: double, description: "The term's value, in the price unit. For a feature, its SHAP value."}
      - {name: training_min, data_type: double, description: "The feature's minimum on the training days."}
      - {name: training_max, data_type: double, description: "The feature's maximum on the training days."}
      - {name: is_outside_training, data_type: boolean, description: "True if the feature is outside that range."}
      - {name: waterfall_step, data_type: integer, description: "The row's position in the day's waterfall chart: 1 for baseline, then the features by descending absolute contribution, then skew."}
      - {name: cumulative_contribution, data_type: double, description: "The sum of the contributions up to and including this step. At the last step it is the median."}
