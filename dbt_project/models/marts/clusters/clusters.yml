models:
  - name: clusters
    description: >-
      Which cluster is each series in, and how stable is the assignment? One row per study, method
      and series.
    data_tests:
      - unique_key: {arguments: {columns: [study, method, series]}}
      - expression_is_true:
          name: clusters_values_are_in_range
          arguments:
            expression: >-
              cluster >= 1
              and coalesce(silhouette, 0) between -1 and 1
              and coalesce(confidence, 0) between 0 and 1
              and nearest_series != series
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: method, data_type: varchar, description: "The clustering method: kmeans, amplitude or hrp."}
      - {name: series, data_type: varchar, description: "The series name, as in prices."}
      - name: cluster
        data_type: integer
        description: >-
          Numbered from 1, by ascending first component (kmeans) or descending mean growth.
      - name: silhouette
        data_type: double
        description: >-
          The silhouette coefficient, from -1 to 1; 0 for a singleton, and null if there is one
          cluster.
      - name: confidence
        data_type: double
        description: >-
          The co-assignment rate with its cluster's other members over the trials; for a singleton,
          the fraction of trials in which it is one.
      - {name: is_firm, data_type: boolean, description: "True if confidence is at least 0.8."}
      - name: is_typical
        data_type: boolean
        description: >-
          True for the medoid: the member with the smallest total distance to the others.
      - {name: nearest_series, data_type: varchar, description: "The nearest neighbour, in any cluster."}
      - {name: growth, data_type: double, description: "The last value of the indexed path minus 1; null for kmeans."}
      - {name: leaf_position, data_type: integer, description: "The 1-based index in the dendrogram's leaf order; null for kmeans."}
