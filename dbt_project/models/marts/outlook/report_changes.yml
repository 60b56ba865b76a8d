models:
  - name: report_changes
    description: "What did each report change? A row per contract year, report and ratio that the carryout model uses. prior_p50, market_effect and the effects of all ratios sum to p50, the published median."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, report_date, feature]}}
      - expression_is_true:
          name: report_changes_have_no_look_ahead
          arguments:
            expression: >
              prior_report_date < report_date and report_date <= date
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: report_date, data_type: date, description: "The report's release day."}
      - {name: feature, data_type: varchar, description: "The ratio, as in study_features."}
      - {name: date, data_type: date, description: "The first day on which the report was available. The ratios' effects are at this day's front price, series and days to expiry."}
      - {name: prior_report_date, data_type: date, description: "The previous report's release day."}
      - {name: prior_market_year, data_type: integer, description: "The marketing year whose ratios the spread used under the previous report."}
      - {name: market_year, data_type: integer, description: "The marketing year whose ratios it uses under this report."}
      - {name: prior_value, data_type: double, description: "The feature's value in the previous report."}
      - {name: revised_value, data_type: double, description: "The feature's value in this report, for prior_market_year."}
      - {name: value, data_type: double, description: "The feature's value in this report, for market_year."}
      - {name: revision_effect, data_type: double, description: "The change in the median from prior_value to revised_value, in the price unit. It is 0 for a ratio that was not revised."}
      - {name: switch_effect, data_type: double, description: "The change in the median from revised_value to value. It is 0 except at May's switch of crop year."}
      - {name: prior_p50, data_type: double, description: "The carryout median on the previous day. NULL on a contract year's first day. The same on all rows of a report."}
      - {name: market_effect, data_type: double, description: "The change in the median from that day due to the front price, the series and days to expiry. The same on all rows of a report."}
      - {name: p50, data_type: double, description: "The carryout median on date. The same on all rows of a report."}
