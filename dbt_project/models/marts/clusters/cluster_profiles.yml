models:
  - name: cluster_profiles
    description: What distinguishes each cluster? One row per study, method and cluster.
    data_tests:
      - unique_key: {arguments: {columns: [study, method, cluster]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: method, data_type: varchar, description: "The clustering method: kmeans, amplitude or hrp."}
      - {name: cluster, data_type: integer, description: "The cluster number, as in clusters."}
      - name: description
        data_type: varchar
        description: >-
          Text for the features with the largest absolute mean z-scores (kmeans), or for the median
          growth and peak date.
      - {name: series_count, data_type: integer, description: "The number of members."}
      - name: typical_series
        data_type: varchar
        description: >-
          The medoid: the member with the smallest total distance to the others.
      - {name: silhouette, data_type: double, description: "The mean silhouette coefficient of the members."}
      - {name: confidence, data_type: double, description: "The mean confidence of the members."}
      - {name: growth, data_type: double, description: "The mean growth of the members; null for kmeans."}
