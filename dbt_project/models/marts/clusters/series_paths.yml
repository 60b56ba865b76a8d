models:
  - name: series_paths
    description: >-
      Which normalised prices were clustered? One row per study, series and period, with missing
      prices interpolated.
    data_tests:
      - unique_key: {arguments: {columns: [study, series, date]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: series, data_type: varchar, description: "The series name, as in prices."}
      - {name: date, data_type: date, description: "The first day of the period."}
      - name: value
        data_type: double
        description: >-
          The price, min-max scaled to [0, 1] (features) or indexed to 1 on the base date
          (amplitude).
