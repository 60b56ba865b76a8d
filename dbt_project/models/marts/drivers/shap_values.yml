models:
  - name: shap_values
    description: "In which direction did each main feature move the prediction of the fingerprint's forest? A row per study, spread, feature and day, for up to 500 evenly spaced training days."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, feature, contract_year, date]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "The month codes of the near and the far leg."}
      - {name: feature, data_type: varchar, description: "The feature, as in study_features."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: feature_value, data_type: double, description: "The feature's value that day. NULL if it was not published."}
      - {name: feature_quantile, data_type: double, description: "The percentile rank of feature_value among these days, from 0 for the lowest to 1 for the highest."}
      - {name: shap_value, data_type: double, description: "The feature's contribution to the prediction minus the mean prediction, in the spread's price unit."}
      - {name: base_value, data_type: double, description: "The forest's mean prediction. It and a day's SHAP values sum to that day's prediction."}
