models:
  - name: report_day_moves
    description: "How far did each spread move on report day, and on what revision? A row per spread or structure, contract year and report."
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, contract_year, report_date]}}
    columns:
      - {name: commodity, data_type: varchar, description: "The commodity's name, as in contracts."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes, or a structure's commodity_spread in study_spreads."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: report_date, data_type: date, description: "The report's release day."}
      - {name: label, data_type: varchar, description: "The pair in trade notation: Jul26/Dec26."}
      - {name: days_to_expiry, data_type: integer, description: "Calendar days to the near leg's last trading day."}
      - {name: previous_value, data_type: double, description: "The spread on the previous trading day."}
      - {name: value, data_type: double, description: "Near settle minus far settle, so carry is negative; or a structure's weighted sum. In the price unit."}
      - {name: move, data_type: double, description: "value minus previous_value."}
      - {name: market_year, data_type: integer, description: "The marketing year whose ratios the spread used before the report."}
      - {name: switches_year, data_type: boolean, description: "True if the report also has the first estimate of the spread's next marketing year."}
      - {name: us_ratio, data_type: double, description: "US stocks/use for market_year in this report."}
      - {name: us_ratio_revision, data_type: double, description: "us_ratio minus the prior report's, for the same marketing year."}
      - {name: us_stocks_revision_mmt, data_type: double, description: "The revision of US ending stocks, in million tonnes."}

unit_tests:
  - name: report_day_moves_excludes_new_crop_from_revision
    model: report_day_moves
    given:
      - input: ref('int_spread_prices')
        format: csv
        rows: |
          commodity,spread,contract_year,date,value
          corn,ZH,2021,2021-05-11,-4
          corn,ZH,2021,2021-05-12,-5.5
      - input: ref('int_wasde_report_dates')
        format: csv
        rows: |
          commodity,wasde_commodity,report_date,newest_market_year,prior_report_date,prior_newest_market_year
          corn,corn,2021-05-12,2021,2021-04-09,2020
      - input: ref('int_spread_contracts')
        rows: [{commodity: corn, spread: ZH, contract_year: 2021, market_year: 2021}]
      - input: ref('stock_to_usage')
        format: csv
        rows: |
          commodity,region,report_date,market_year,prior_report_date,ending_stocks_revision_mmt
          corn,United States,2021-04-09,2020,2021-03-09,-4
          corn,United States,2021-05-12,2020,2021-04-09,-2
          corn,United States,2021-05-12,2021,,
    expect:
      rows: [{move: -1.5, market_year: 2020, switches_year: true, us_stocks_revision_mmt: -2}]
