models:
  - name: risk_track_record
    description: "How good has spread_risk been? A row per study, spread, horizon and baseline, over every forecast of a contract that has reached first notice, on the days that the baseline has one too."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, horizon, baseline]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes, or a structure's name."}
      - {name: horizon, data_type: varchar, description: "1w, 1m, 3m or first_notice."}
      - {name: baseline, data_type: varchar, description: "seasonal (the same spread's moves at this time of 3 to 15 earlier contract years) or ewma (normal, with exponentially weighted variance)."}
      - {name: skill, data_type: double, description: "1 - pinball loss / the baseline's, over days and the seven quantiles. Above 0 is better than the baseline. NULL if the baseline has no loss."}
      - {name: skill_low, data_type: double, description: "The lower bound of a 90% interval of skill, across calendar years. NULL under five years."}
      - {name: skill_high, data_type: double, description: "The upper bound of that interval."}
      - {name: coverage_80, data_type: double, description: "The fraction of outcomes from p10 to p90."}
      - {name: coverage_90, data_type: double, description: "The fraction of outcomes from p05 to p95."}
      - {name: first_year, data_type: integer, description: "The first calendar year with a scored forecast."}
      - {name: last_year, data_type: integer, description: "The last such year."}
      - {name: years, data_type: integer, description: "The number of such years."}
      - {name: days, data_type: integer, description: "The number of scored forecasts."}
      - {name: verdict, data_type: varchar, description: "'better than', 'not clearly better than' or 'no better than' the baseline."}
