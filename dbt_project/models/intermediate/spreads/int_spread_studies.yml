models:
  - name: int_spread_studies
    description: >
      A row per spreads study, with its commodity's defaults applied. spreads lists the calendar
      spreads and the structures to model.
    data_tests:
      - unique_key: {arguments: {columns: [study]}}
