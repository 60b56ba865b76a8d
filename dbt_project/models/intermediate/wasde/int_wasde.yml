models:
  - name: int_wasde
    description: >
      A row per report, scope (us or world), commodity, region, marketing year and attribute that a
      mart uses, from the best-ranked file that has it.
    data_tests:
      - unique_key: {arguments: {columns: [report_date, scope, commodity, region, market_year, attribute]}}
