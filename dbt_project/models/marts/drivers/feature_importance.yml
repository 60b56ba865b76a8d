models:
  - name: feature_importance
    description: "Which features matter for this spread's decile? A row per study, spread, method and feature, from the expired contract years."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, method, feature]}}
      - aggregate_is_true:
          name: feature_importance_ranks_are_in_range
          arguments:
            group_by: [study, spread, method]
            expression: >
              min(rank) = 1 and max(rank) <= count(rank) and count(rank) = count(*)
      - references:
          name: feature_importance_references_study_features
          arguments:
            columns: [study, feature]
            to: ref('study_features')
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "The month codes of the near and the far leg."}
      - {name: method, data_type: varchar, description: "mdi, mda, sfi, cfi, shap or pca."}
      - {name: feature, data_type: varchar, description: "The feature, as in study_features."}
      - {name: importance, data_type: double, description: "mdi: fraction of the decrease in impurity. mda, cfi: increase in held-out log loss when the feature, or its cluster, is permuted. sfi: decrease in held-out log loss from this feature alone. shap: mean absolute effect on a decile's probability. pca: variance-weighted absolute loading."}
      - {name: std_error, data_type: double, description: "The standard error of importance: across trees for mdi, NULL for pca, else across contract years."}
      - {name: rank, data_type: integer, description: "1 is the most important by this method. Ties have the same rank."}
