models:
  - name: cluster_history
    description: >-
      How do the cluster assignments change over time? One row per study, method, series and
      expanding or rolling window.
    data_tests:
      - unique_key: {arguments: {columns: [study, method, series, window_end]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: method, data_type: varchar, description: "The clustering method: kmeans, amplitude or hrp."}
      - {name: series, data_type: varchar, description: "The series name, as in prices."}
      - {name: window_start, data_type: date, description: "The first day of the window's first period."}
      - {name: window_end, data_type: date, description: "The first day of the window's last period."}
      - name: cluster
        data_type: integer
        description: >-
          The cluster in this window, numbered to maximise overlap with the next window's.
