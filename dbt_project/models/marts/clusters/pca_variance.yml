models:
  - name: pca_variance
    description: >-
      How much of the features' variance does each principal component explain? One row per features
      study and component.
    data_tests:
      - unique_key: {arguments: {columns: [study, component]}}
      - expression_is_true:
          name: pca_variance_ratios_sum_to_at_most_one
          arguments:
            expression: >-
              variance_ratio > 0
              and sum(variance_ratio) over (partition by study) <= 1 + 1e-9
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: component, data_type: integer, description: "The principal component, numbered from 1 by descending variance."}
      - {name: variance_ratio, data_type: double, description: "The fraction of the total variance that the component explains."}
      - {name: cumulative_ratio, data_type: double, description: "The sum of variance_ratio up to and including this component."}
      - name: is_kept
        data_type: boolean
        description: >-
          True for the components that k-means uses: the fewest whose cumulative_ratio reaches 0.8.
