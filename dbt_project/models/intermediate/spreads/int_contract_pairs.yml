models:
  - name: int_contract_pairs
    description: >
      A row per pair of contracts of one commodity whose deliveries are 1 to 12 months apart.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, contract_year]}}
