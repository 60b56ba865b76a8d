models:
  - name: int_leg_contracts
    description: A row per spread, contract year and leg, for the years in which every leg has prices.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, contract_year, leg_index]}}
