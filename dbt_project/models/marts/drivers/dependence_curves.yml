models:
  - name: dependence_curves
    description: "How does the forest's prediction depend on one main feature? A row per study, spread, feature and observed value."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, feature, feature_value]}}
      - aggregate_is_true:
          name: dependence_curves_weights_sum_to_one
          arguments:
            group_by: [study, spread, feature]
            expression: >
              min(share_of_days) > 0 and abs(sum(share_of_days) - 1) < 1e-6
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "The month codes of the near and the far leg."}
      - {name: feature, data_type: varchar, description: "The feature, as in study_features."}
      - {name: feature_value, data_type: double, description: "The value at which the feature is fixed."}
      - {name: share_of_days, data_type: double, description: "The fraction of the feature's days that have that value."}
      - {name: prediction, data_type: double, description: "The partial dependence: the mean prediction over all days, in the spread's price unit."}
      - {name: linear_fit, data_type: double, description: "The least-squares line through the predictions, weighted by days."}
