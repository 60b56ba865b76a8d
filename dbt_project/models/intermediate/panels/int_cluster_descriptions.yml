models:
  - name: int_cluster_descriptions
    description: >-
      One row per study, method and cluster, with a text description. A k-means cluster has no row
      if every feature's mean z-score is below 0.5 in absolute value.
