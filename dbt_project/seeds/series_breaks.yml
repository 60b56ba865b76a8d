seeds:
  - name: series_breaks
    description: >
      A row per commodity and region whose stocks/use was permanently shifted by a USDA revision.
      Such a ratio is a proxy for the date, so the fundamentals and carryout models exclude it.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, region]}}
