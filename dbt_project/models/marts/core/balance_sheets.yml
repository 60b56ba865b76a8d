models:
  - name: balance_sheets
    description: What did USDA report for a US crop, and what did it revise? A row per report, commodity, marketing year and line of the US tables.
    data_tests:
      - unique_key: {arguments: {columns: [report_date, commodity, region, market_year, attribute]}}
      - expression_is_true:
          name: balance_sheets_rows_are_valid
          arguments:
            expression: >
              report_date is not null
              and commodity is not null
              and region is not null
              and market_year is not null
              and attribute is not null
              and isfinite(value)
              and (prior_report_date is null or prior_report_date < report_date)
              and (revision is null) = (prior_report_date is null)
    columns:
      - {name: report_date, data_type: date, description: "The report's release date."}
      - {name: commodity, data_type: varchar, description: "The crop or product, such as corn, soybean_oil or wheat_hard_red_winter."}
      - {name: region, data_type: varchar, description: "United States."}
      - {name: market_year, data_type: integer, description: "The marketing year's first calendar year: 2024 for 2024/25."}
      - {name: attribute, data_type: varchar, description: "The line, such as ending_stocks, yield, ethanol, exports or farm_price. A price range is farm_price_low and farm_price_high."}
      - {name: unit, data_type: varchar, description: "USDA's own unit, such as Million Bushels."}
      - {name: value, data_type: double, description: "The reported value."}
      - {name: prior_report_date, data_type: date, description: "The latest earlier report that has this line for this marketing year."}
      - {name: prior_value, data_type: double, description: "The value in that report."}
      - {name: revision, data_type: double, description: "value minus prior_value. NULL for a marketing year's first value."}
      - {name: source_file, data_type: varchar, description: "The ingested file that the row comes from."}
      - {name: wasde_commodity, data_type: varchar, description: "The crop's name in the world tables and in stock_to_usage: rice for rice_rough, coarse_grain for feed_grains, and otherwise commodity."}
