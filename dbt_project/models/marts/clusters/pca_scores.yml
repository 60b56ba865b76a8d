models:
  - name: pca_scores
    description: >-
      What are each series' principal component coordinates? One row per features study, series and
      component.
    data_tests:
      - unique_key: {arguments: {columns: [study, series, component]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: series, data_type: varchar, description: "The series name, as in prices."}
      - {name: component, data_type: integer, description: "The principal component, numbered from 1 by descending variance."}
      - {name: score, data_type: double, description: "The coordinate on the component, not whitened."}
