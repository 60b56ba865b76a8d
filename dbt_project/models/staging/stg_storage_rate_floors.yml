models:
  - name: stg_storage_rate_floors
    description: A row per commodity and minimum of its variable storage rate.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, start_date]}}
