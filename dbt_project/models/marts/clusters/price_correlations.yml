models:
  - name: price_correlations
    description: Which prices are correlated? One row per features study and pair in cluster_pairs.
    data_tests:
      - unique_key: {arguments: {columns: [study, series, other_series]}}
      - expression_is_true:
          name: price_correlations_are_in_range
          arguments:
            expression: abs(correlation) <= 1 + 1e-9
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: series, data_type: varchar, description: "The series name, as in prices."}
      - {name: other_series, data_type: varchar, description: "The second series of the pair."}
      - {name: correlation, data_type: double, description: "The Pearson correlation of the scaled price levels."}
