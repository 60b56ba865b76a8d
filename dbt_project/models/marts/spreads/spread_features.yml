models:
  - name: spread_features
    description: "Which feature values were available on each day? A row per study, spread, day and feature. A ratio that the day's report lacks has no row."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, date, feature]}}
      - expression_is_true:
          name: spread_features_rows_are_valid
          arguments:
            expression: >
              (report_date is null or report_date <= date)
              and feature is not null
              and value is not null
      - references:
          name: spread_features_references_study_features
          arguments: {columns: [study, feature], to: "ref('study_features')"}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: report_date, data_type: date, description: "The release date of the latest WASDE report available on that day. NULL if the commodity has no WASDE table."}
      - {name: market_year, data_type: integer, description: "The marketing year whose ratios are used: 2024 for 2024/25."}
      - {name: is_proxy_year, data_type: boolean, description: "True while the near leg's marketing year is not in WASDE yet, and the newest one is its proxy."}
      - {name: feature, data_type: varchar, description: "The feature, as study_features names it."}
      - {name: value, data_type: double, description: "A ratio as a fraction, days, or a series in its own unit."}
