models:
  - name: cluster_elbow
    description: >-
      How many clusters do the features support? One row per features study and candidate k.
    data_tests:
      - unique_key: {arguments: {columns: [study, k]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: k, data_type: integer, description: "The number of clusters."}
      - {name: distortion, data_type: double, description: "The sum of squared distances from each series to its cluster centre."}
      - {name: silhouette, data_type: double, description: "The mean silhouette coefficient; null if k is 1."}
      - {name: is_chosen, data_type: boolean, description: "True for the k that the clusters table uses."}
