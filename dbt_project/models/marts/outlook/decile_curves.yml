models:
  - name: decile_curves
    description: "How do the decile probabilities depend on one feature? For each contract year's latest day, a row per main feature, value and decile. The main features are those selected on that year's training days."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, feature, feature_value, decile]}}
      - aggregate_is_true:
          name: decile_curves_form_distribution
          arguments:
            group_by: [study, spread, contract_year, feature, feature_value]
            expression: >
              count(*) filter (probability > 0) = 10
              and abs(sum(probability) - 1) < 1e-6
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The day at whose values the other features are fixed."}
      - {name: feature, data_type: varchar, description: "The feature, as study_features names it."}
      - {name: feature_value, data_type: double, description: "A point in the feature's training range."}
      - {name: decile, data_type: integer, description: "From 1, the widest carry, to 10, the steepest inversion."}
      - {name: probability, data_type: double, description: "The probability that the spread is in this decile."}
