# Optional. Descriptions become comments in carryout.duckdb, and a failing test blocks publishing.
models:
  - name: example
    description: The lowest US stock-to-usage ratio that WASDE reported for each market year.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, market_year]}}
    columns:
      - name: commodity
        data_tests: [not_null]
      - name: lowest_ratio
        description: The minimum over all reports.
