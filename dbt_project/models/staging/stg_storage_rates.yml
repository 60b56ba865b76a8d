models:
  - name: stg_storage_rates
    description: >
      A row per commodity and storage rate. A rate applies to storage from start_date until the next
      rate starts, and is used from the day after announcement_date. end_date, if not null, is the
      last day for which the rate is known.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, start_date]}}
