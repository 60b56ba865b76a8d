models:
  - name: cluster_panels
    description: >-
      Which window does each clustering study use? One row per study with enough valid series and
      periods.
    data_tests:
      - unique_key: {arguments: {columns: [study]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: kind, data_type: varchar, description: "The study kind: features or amplitude."}
      - {name: frequency, data_type: varchar, description: "The period length: weekday, week, month, quarter or year."}
      - {name: start_date, data_type: date, description: "The first day of the first period; the base date of an amplitude study."}
      - {name: end_date, data_type: date, description: "The first day of the last period."}
      - {name: period_count, data_type: integer, description: "The number of periods in the window."}
      - {name: series_count, data_type: integer, description: "The number of valid series."}
      - name: has_all_pairs
        data_type: boolean
        description: >-
          False above 500 series, where the pairwise tables have only the 10 nearest neighbours of
          each.
