models:
  - name: stg_contract_dates
    description: >
      A row per commodity, listed month and year, with its notice, delivery and expiry dates.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, month_code, contract_year]}}
