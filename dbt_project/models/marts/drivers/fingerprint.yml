models:
  - name: fingerprint
    description: "How large are each main feature's linear, nonlinear and pairwise effects on the spread? A row per study, spread, effect and feature or pair."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, effect, feature, other_feature]}}
      - expression_is_true:
          name: fingerprint_rows_are_consistent
          arguments:
            expression: >
              value >= -1e-9 and (effect = 'pairwise') = (other_feature is not null)
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "The month codes of the near and the far leg."}
      - {name: effect, data_type: varchar, description: "linear, nonlinear or pairwise."}
      - {name: feature, data_type: varchar, description: "The feature, as in study_features."}
      - {name: other_feature, data_type: varchar, description: "The second feature of a pair, in alphabetical order. NULL for the other effects."}
      - {name: value, data_type: double, description: "The mean absolute effect, in the spread's price unit."}
