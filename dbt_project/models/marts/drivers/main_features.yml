models:
  - name: main_features
    description: "Which features do the six methods agree on? A row per study, spread and feature."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, feature]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "The month codes of the near and the far leg."}
      - {name: feature, data_type: varchar, description: "The feature, as in study_features."}
      - {name: mean_rank, data_type: double, description: "The feature's mean rank over the methods, with ties averaged."}
      - {name: rank, data_type: integer, description: "1 for the best mean rank."}
      - {name: cluster, data_type: integer, description: "The cluster of correlated features that cfi permutes together."}
      - {name: is_main, data_type: boolean, description: "True if the fingerprint's forest uses the feature: those whose held-out mda is positive at the 1% significance level, or else the study's main_features if it lists any, plus those with study_features.is_always_kept."}
      - {name: is_significant, data_type: boolean, description: "True if the feature's held-out mda is positive at the 1% significance level."}
