models:
  - name: spread_samples
    description: "What were the models' inputs on each day? A row per study, spread and day in the model window, and per report newer than the last settle."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, date]}}
      - expression_is_true:
          name: spread_samples_rows_are_valid
          arguments:
            expression: >
              (report_date is null or report_date <= date)
              and settle_date <= date
              and window_opens_on <= date
              and (value is not null) = (date = settle_date)
              and (market_year is null) = (report_date is null)
              and (is_proxy_year is null) = (report_date is null)
              and is_expired is not null
      - references:
          name: spread_samples_references_studies
          arguments: {columns: [study], to: "ref('studies')"}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: settle_date, data_type: date, description: "The date of the prices. Before date only when a report is newer than the last settle."}
      - {name: report_date, data_type: date, description: "The release date of the latest WASDE report available on that day. NULL if the commodity has no WASDE table."}
      - {name: market_year, data_type: integer, description: "The marketing year whose ratios are used: 2024 for 2024/25."}
      - {name: is_proxy_year, data_type: boolean, description: "True while the near leg's marketing year is not in WASDE yet, and the newest one is its proxy."}
      - {name: window_opens_on, data_type: date, description: "The first day of the contract year's window. Its models are trained only on earlier days."}
      - {name: is_expired, data_type: boolean, description: "True if the prices reach the near leg's last trading day."}
      - {name: value, data_type: double, description: "The spread's settle. NULL on a report day after the last settle."}
      - {name: front_price, data_type: double, description: "As in spread_prices: for a calendar spread, the near leg's settle."}
      - {name: features, data_type: "struct(feature varchar, value double)[]", description: "The features that have a value, as in spread_features."}
      - {name: monotonic_direction, data_type: integer, description: "As in study_spreads."}
