models:
  - name: spread_risk
    description: "How far can a spread move? A row per study, spread or structure, contract year, day before first notice and horizon, with quantiles of its value on target_date. Every row is out of sample."
    data_tests:
      - unique_key: {arguments: {columns: [study, commodity, spread, contract_year, date, horizon]}}
      - expression_is_true:
          name: spread_risk_quantiles_are_ordered
          arguments:
            expression: >-
              path_low_p05 <= least(p05, value) and p05 <= p10 and p10 <= p25 and p25 <= p50 and p50 <= p75
              and p75 <= p90 and p90 <= p95 and greatest(p95, value) <= path_high_p95
              and isfinite(path_high_p95 - path_low_p05) and date < target_date
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes, or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The first leg's delivery year."}
      - {name: date, data_type: date, description: "The day of the forecast."}
      - {name: horizon, data_type: varchar, description: "1w, 1m or 3m (5, 20 or 60 trading days), or first_notice."}
      - {name: target_date, data_type: date, description: "The end of the horizon. It is never after first notice, or after the last trading day."}
      - {name: value, data_type: double, description: "The spread's settle on date."}
      - {name: p05, data_type: double, description: "The 5% quantile of the value on target_date."}
      - {name: p10, data_type: double, description: "The 10% quantile."}
      - {name: p25, data_type: double, description: "The 25% quantile."}
      - {name: p50, data_type: double, description: "The median."}
      - {name: p75, data_type: double, description: "The 75% quantile."}
      - {name: p90, data_type: double, description: "The 90% quantile."}
      - {name: p95, data_type: double, description: "The 95% quantile."}
      - {name: path_low_p05, data_type: double, description: "The 5% quantile of the lowest settle from date to target_date."}
      - {name: path_high_p95, data_type: double, description: "The 95% quantile of the highest settle from date to target_date."}
      - {name: actual, data_type: double, description: "The settle on target_date. NULL until then, or if there is none."}
      - {name: commodity, data_type: varchar, description: "The study's commodity."}
      - {name: label, data_type: varchar, description: "The delivery months, and a structure's name: Jul26/Dec26."}
      - {name: trading_days, data_type: integer, description: "Trading days from date to target_date."}
      - {name: method, data_type: varchar, description: "'model', or 'volatility baseline' if fewer than five earlier calendar years have completed moves of this length."}
      - {name: price_unit, data_type: varchar, description: "The unit of value and of the quantiles."}
      - {name: point_value, data_type: double, description: "Currency per contract of the study's commodity for a change of 1. NULL if it is not set, or if a structure has another price unit."}
      - {name: currency, data_type: varchar, description: "The unit of the losses: 'dollars' for a price in cents or dollars, else 'currency', meaning that of point_value."}
      - {name: long_loss, data_type: double, description: "The loss per contract on target_date that a long position (long the near leg) exceeds with probability 5%: (value - p05) x point_value."}
      - {name: short_loss, data_type: double, description: "The same for a short position: (p95 - value) x point_value."}
      - {name: long_path_loss, data_type: double, description: "The worst loss per contract up to target_date that a long position exceeds with probability 5%."}
      - {name: short_path_loss, data_type: double, description: "The same for a short position."}
