models:
  - name: track_record_history
    description: "What was each model's track record on a past day? A row per study, spread, model and expired contract year, with the scores of that year and all earlier ones. Filter on a day between valid_from and valid_to."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, model, contract_year]}}
      - expression_is_true:
          name: track_record_history_is_contiguous
          arguments:
            expression: >
              valid_to = lead(valid_from - 1, 1, date '9999-12-31')
                over (partition by study, spread, model order by contract_year)
              and is_latest = (valid_to = date '9999-12-31')
              and years_won between 0 and years
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: model, data_type: varchar, description: "forest, fundamentals, price_only, carryout, or deciles for the classifier."}
      - {name: contract_year, data_type: integer, description: "The last contract year included."}
      - {name: valid_from, data_type: date, description: "The day after the last scored day."}
      - {name: valid_to, data_type: date, description: "The day before the next row's valid_from. 9999-12-31 in the latest row."}
      - {name: is_latest, data_type: boolean, description: "True if the row includes every expired year. It then equals track_record's all_years row."}
      - {name: years, data_type: integer, description: "The number of contract years included."}
      - {name: years_won, data_type: integer, description: "The number of those years in which the model's loss was below the seasonal model's."}
      - {name: skill, data_type: double, description: "1 - loss / seasonal loss, pooled over the days of those years."}
      - {name: skill_low, data_type: double, description: "The lower bound of track_record's 90% interval. NULL unless is_latest."}
      - {name: skill_high, data_type: double, description: "The upper bound of that interval. NULL unless is_latest."}
      - {name: coverage_50, data_type: double, description: "The fraction of days inside the 25-75 band. NULL for deciles."}
      - {name: coverage_80, data_type: double, description: "The fraction of days inside the 10-90 band. NULL for deciles."}
      - {name: verdict, data_type: varchar, description: "track_record's verdict if is_latest. Earlier rows have no interval: ahead of seasonal if skill is above 0, else no better than seasonal."}
      - {name: caveat, data_type: varchar, description: "Why the model has not clearly beaten the seasonal baseline: the verdict if is_latest, else that it won at most half of the years. NULL if it has."}

unit_tests:
  - name: track_record_history_uses_interval_verdict_in_latest_row_only
    model: track_record_history
    given:
      - input: ref('int_cumulative_scores')
        format: csv
        rows: |
          study,spread,model,span,contract_year,last_date,is_latest,skill,win_count,year_count
          corn,NZ,carryout,all_years,2020,2020-07-14,false,-0.5,0,1
          corn,NZ,carryout,all_years,2021,2021-07-14,false,0.25,1,2
          corn,NZ,carryout,all_years,2022,2022-07-14,true,0.5,1,3
      - input: ref('track_record')
        format: csv
        rows: |
          study,spread,model,span,last_year,skill_low,verdict
          corn,NZ,carryout,all_years,2022,0.125,better than seasonal
    expect:
      format: csv
      rows: |
        valid_from,valid_to,skill_low,verdict,caveat
        2020-07-15,2021-07-14,,no better than seasonal,better than seasonal in only 0 of 1 years by this day
        2021-07-15,2022-07-14,,ahead of seasonal,better than seasonal in only 1 of 2 years by this day
        2022-07-15,9999-12-31,0.125,better than seasonal,
