models:
  - name: study_balance_sheets
    description: Which balance sheets can a scenario change? A row per spreads study, WASDE report, commodity of the study, region and marketing year.
    data_tests:
      - unique_key: {arguments: {columns: [study, report_date, commodity, region, market_year]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: report_date, data_type: date, description: "The report's release day."}
      - {name: commodity, data_type: varchar, description: "The WASDE commodity, as in stock_to_usage."}
      - {name: region, data_type: varchar, description: "USDA's name for the region."}
      - {name: market_year, data_type: integer, description: "The marketing year's first calendar year: 2024 for 2024/25."}
      - {name: name, data_type: varchar, description: "The sheet as text: US corn 2024/25. If the study follows a wheat class, the US row has that class's name and figures."}
      - {name: ending_stocks_mmt, data_type: double, description: "Ending stocks, in million metric tons."}
      - {name: total_use_mmt, data_type: double, description: "Total use, in million metric tons, as in stock_to_usage."}
      - {name: ratio, data_type: double, description: "Ending stocks over total use, as a fraction."}
      - {name: feature, data_type: varchar, description: "The ratio's name in study_features. NULL if it is no feature of the study."}
      - {name: study_commodity, data_type: varchar, description: "The WASDE commodity that the study's spreads follow."}
      - {name: bushels_per_tonne, data_type: double, description: "NULL if the commodity is not measured in bushels."}
      - {name: unit, data_type: varchar, description: "The unit of the commodity's US table, such as million bushels. NULL if it cannot be converted to tonnes."}
      - {name: units_per_mmt, data_type: double, description: "The number of those units in a million metric tons."}
      - {name: yield_unit, data_type: varchar, description: "The unit of the yield line, such as bushels per acre."}
      - {name: us_lines, data_type: "struct(line varchar, value double)[]", description: "The lines of USDA's US table in its own units, under the same names for every commodity. NULL for other regions, and if the table is missing."}
