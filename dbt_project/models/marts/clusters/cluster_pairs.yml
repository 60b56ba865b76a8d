models:
  - name: cluster_pairs
    description: >-
      How distant are two series, and how often are they in the same cluster? One row per study,
      method and ordered pair. Above 500 series, each series is paired only with itself and its 10
      nearest neighbours.
    data_tests:
      - unique_key: {arguments: {columns: [study, method, series, other_series]}}
      - expression_is_true:
          name: cluster_pairs_values_are_in_range
          arguments:
            expression: >-
              distance >= 0
              and coalesce(together_share, 0) between 0 and 1
              and (neighbour_rank = 0) = (series = other_series)
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: method, data_type: varchar, description: "The clustering method: kmeans, amplitude or hrp."}
      - {name: series, data_type: varchar, description: "The series name, as in prices."}
      - {name: other_series, data_type: varchar, description: "The second series of the pair."}
      - name: neighbour_rank
        data_type: integer
        description: >-
          The rank by distance: 0 for the series itself, and 1 for its nearest neighbour.
      - name: distance
        data_type: double
        description: >-
          Euclidean between retained PCA scores (kmeans) or indexed paths (amplitude); sqrt((1 -
          correlation) / 2) for hrp.
      - name: distance_of_distances
        data_type: double
        description: >-
          The Euclidean distance between their columns of the distance matrix; null for kmeans and
          for distance: plain.
      - name: together_share
        data_type: double
        description: >-
          The co-assignment rate: the fraction of trials in which both are in the same cluster.
