models:
  - name: int_wasde_report_dates
    description: >
      A row per commodity and report, with the newest marketing year in that report and in the prior
      one.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, report_date]}}
