models:
  - name: cluster_centroids
    description: What is each cluster's mean path? One row per study, method, cluster and period.
    data_tests:
      - unique_key: {arguments: {columns: [study, method, cluster, date]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: method, data_type: varchar, description: "The clustering method: kmeans, amplitude or hrp."}
      - {name: cluster, data_type: integer, description: "The cluster number, as in clusters."}
      - {name: date, data_type: date, description: "The first day of the period."}
      - {name: value, data_type: double, description: "The mean of series_paths.value over the cluster's members."}
