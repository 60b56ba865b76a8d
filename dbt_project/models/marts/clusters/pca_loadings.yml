models:
  - name: pca_loadings
    description: >-
      Which features does each principal component represent? One row per features study, feature
      and component.
    data_tests:
      - unique_key: {arguments: {columns: [study, feature, component]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: feature, data_type: varchar, description: "The feature name; tsfresh's name where it has one."}
      - {name: feature_label, data_type: varchar, description: "The feature's display label."}
      - {name: component, data_type: integer, description: "The principal component, numbered from 1 by descending variance."}
      - {name: loading, data_type: double, description: "The correlation of the feature with the component."}
