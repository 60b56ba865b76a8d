models:
  - name: series_features
    description: >-
      What are each series' statistical features? One row per features study, series and feature.
    data_tests:
      - unique_key: {arguments: {columns: [study, series, feature]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: series, data_type: varchar, description: "The series name, as in prices."}
      - {name: feature, data_type: varchar, description: "The feature name; tsfresh's name where it has one."}
      - {name: value, data_type: double, description: "The value on the study's full window; null where it is undefined."}
      - {name: feature_label, data_type: varchar, description: "The feature's display label."}
      - name: z_score
        data_type: double
        description: >-
          The value standardised across the study's series; null if the feature is excluded.
