models:
  - name: dependence_surfaces
    description: "How does the forest's prediction depend on two features jointly? A row per study, spread, pair and grid cell, for the three strongest pairs and the US ratio against days to expiry."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, feature, other_feature, feature_value, other_feature_value]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "The month codes of the near and the far leg."}
      - {name: feature, data_type: varchar, description: "The feature, as in study_features."}
      - {name: other_feature, data_type: varchar, description: "The second feature of the pair, as in fingerprint."}
      - {name: feature_value, data_type: double, description: "The value at which feature is fixed: the cell's midpoint."}
      - {name: lower, data_type: double, description: "The cell's lower edge along feature."}
      - {name: upper, data_type: double, description: "The cell's upper edge along feature."}
      - {name: other_feature_value, data_type: double, description: "The value at which other_feature is fixed."}
      - {name: other_lower, data_type: double, description: "The cell's lower edge along other_feature."}
      - {name: other_upper, data_type: double, description: "The cell's upper edge along other_feature."}
      - {name: prediction, data_type: double, description: "The mean prediction over all days, in the spread's price unit."}
      - {name: interaction, data_type: double, description: "The centred prediction minus both features' centred curves."}
