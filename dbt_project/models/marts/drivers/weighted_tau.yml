models:
  - name: weighted_tau
    description: "Do the features that predict the spread also explain the features' variance? A row per study, spread and method."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, method]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "The month codes of the near and the far leg."}
      - {name: method, data_type: varchar, description: "The method compared with pca. For pca itself, the components' variances are compared with their own MDI."}
      - {name: tau, data_type: double, description: "The weighted Kendall tau, from -1 to 1. NULL if either input is constant."}
