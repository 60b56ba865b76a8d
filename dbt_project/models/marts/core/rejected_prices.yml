models:
  - name: rejected_prices
    description: Which prices failed validation? A row per series or contract and date. No other table uses these values; price_overrides in studies.yml confirms or corrects one.
    data_tests:
      - unique_key: {arguments: {columns: [series, date]}}
    columns:
      - {name: series, data_type: varchar, description: "The series, or a contract such as corn Z2024."}
      - {name: date, data_type: date, description: "The date in the file."}
      - {name: value, data_type: double, description: "The rejected value, before any split adjustment."}
      - {name: reason_code, data_type: varchar, description: "off_curve, stale, below_floor, after_expiry, future_date or spike."}
      - {name: source_file, data_type: varchar, description: "The ingested file that has the value."}
      - {name: source_row, data_type: integer, description: "The row in that file. NULL if its layout has no row per price."}
      - {name: expected_value, data_type: double, description: "The value that the curve or the neighbouring dates imply. NULL if there is none."}
