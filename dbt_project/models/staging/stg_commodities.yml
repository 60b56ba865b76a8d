models:
  - name: stg_commodities
    description: A row per commodity, with its months, price unit and study defaults.
    data_tests:
      - unique_key: {arguments: {columns: [commodity]}}
