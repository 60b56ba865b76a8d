models:
  - name: stg_holidays
    description: >
      A row per calendar and day on which it is closed. A calendar is an exchange, or US government
      for the federal agencies.
