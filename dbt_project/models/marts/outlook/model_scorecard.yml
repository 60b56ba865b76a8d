models:
  - name: model_scorecard
    description: "How did each model score in each year? A row per study, spread, model, contract year and period."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, model, contract_year, period]}}
      - aggregate_is_true:
          name: model_scorecard_periods_reconcile
          arguments:
            group_by: [study, spread, model, contract_year]
            expression: >
              sum(days) filter (period = 'all') = sum(days) filter (period != 'all')
              and count(*) filter (loss >= 0 and seasonal_loss >= 0) = count(*)
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: model, data_type: varchar, description: "seasonal, forest, fundamentals, price_only, carryout, or deciles for the classifier."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: period, data_type: varchar, description: "all, and the same days split into before_first_notice and after_first_notice (that day included)."}
      - {name: is_expired, data_type: boolean, description: "False while the year is still trading."}
      - {name: last_date, data_type: date, description: "The last day scored."}
      - {name: days, data_type: integer, description: "The number of days scored."}
      - {name: loss, data_type: double, description: "Mean pinball loss over the five quantiles, in the price unit. For deciles, the ranked probability score."}
      - {name: seasonal_loss, data_type: double, description: "The seasonal model's loss on the same days."}
      - {name: skill, data_type: double, description: "1 - loss / seasonal_loss. 0 is no better than seasonal, and 1 is perfect."}
      - {name: beats_seasonal, data_type: boolean, description: "True if loss is below seasonal_loss."}
      - {name: coverage_50, data_type: double, description: "The fraction of days inside the 25-75 band."}
      - {name: coverage_80, data_type: double, description: "The fraction of days inside the 10-90 band."}
      - {name: median_error, data_type: double, description: "The mean absolute difference between p50 and the settle, in the price unit."}
      - {name: median_bias, data_type: double, description: "The mean of p50 minus the settle."}
