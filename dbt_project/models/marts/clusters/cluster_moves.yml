models:
  - name: cluster_moves
    description: >-
      Which series changed cluster, and when? One row per study, method, series and change between
      consecutive history windows.
    data_tests:
      - unique_key: {arguments: {columns: [study, method, series, window_end]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: method, data_type: varchar, description: "The clustering method: kmeans, amplitude or hrp."}
      - {name: series, data_type: varchar, description: "The series name, as in prices."}
      - {name: previous_window_end, data_type: date, description: "The window_end of the last window before the change."}
      - {name: window_end, data_type: date, description: "The window_end of the first window after the change."}
      - {name: from_cluster, data_type: integer, description: "The cluster before the change."}
      - {name: to_cluster, data_type: integer, description: "The cluster after the change."}
