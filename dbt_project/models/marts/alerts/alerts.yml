models:
  - name: alerts
    description: What changed on each spreads study's latest day? A row per study, kind of alert, and spread or rejected series.
    data_tests:
      - unique_key: {arguments: {columns: [study, alert_code, spread, contract_year, series]}}
      - expression_is_true:
          name: alerts_rows_are_valid
          arguments:
            expression: >
              message is not null and date is not null
              and (alert_code = 'rejected_price') = (spread is null)
              and (spread is null) = (series is not null)
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: date, data_type: date, description: "The study's latest day with a settle."}
      - {name: alert_code, data_type: varchar, description: "outside_band, outside_week_range, seasonal_extreme, first_notice, storage_rate_threshold or rejected_price."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes, or a structure's name. NULL for a rejected price."}
      - {name: contract_year, data_type: integer, description: "The first leg's delivery year. NULL for a rejected price."}
      - {name: message, data_type: varchar, description: "What happened, with its figures."}
      - {name: series, data_type: varchar, description: "The series or contract of a rejected price, as in rejected_prices. Otherwise NULL."}

unit_tests:
  - name: test_alerts_list_changes_of_latest_day
    description: >
      On 06-23, NZ 2025 leaves its band, NZ 2026 stays outside, 2027 crosses to the other side, and
      2028 is inside. The band of 06-24 comes from a report, after the last settle. NU has no
      settle on 06-23, and the study does not list HK. The study `past` ends on 06-20.
    model: alerts
    given:
      - input: ref('spread_board')
        format: csv
        rows: |
          study,commodity,spread,contract_year,label,price_unit,date,settle_date,first_notice_date,value,p10,p90,band_position
          live,wheat,NZ,2025,Jul25/Dec25,cents,2025-06-20,2025-06-20,2025-06-30,0,-5,5,inside
          live,wheat,NZ,2025,Jul25/Dec25,cents,2025-06-23,2025-06-23,2025-06-30,6,-5,5,above
          live,wheat,NZ,2026,Jul26/Dec26,cents,2025-06-20,2025-06-20,2026-06-30,6,-5,5,above
          live,wheat,NZ,2026,Jul26/Dec26,cents,2025-06-23,2025-06-23,2026-06-30,7,-5,5,above
          live,wheat,NZ,2027,Jul27/Dec27,cents,2025-06-20,2025-06-20,2027-06-30,6,-5,5,above
          live,wheat,NZ,2027,Jul27/Dec27,cents,2025-06-23,2025-06-23,2027-06-30,-6,-5,5,below
          live,wheat,NZ,2028,Jul28/Dec28,cents,2025-06-23,2025-06-23,2028-06-30,5,-5,5,inside
          live,wheat,NZ,2028,Jul28/Dec28,cents,2025-06-24,2025-06-23,2028-06-30,5,-1,1,
          live,wheat,NU,2025,Jul25/Sep25,cents,2025-06-20,2025-06-20,2025-06-24,9,-5,5,above
          live,wheat,HK,2026,Mar26/May26,cents,2025-06-23,2025-06-23,2025-06-30,9,-5,5,above
          past,wheat,NZ,2025,Jul25/Dec25,cents,2025-06-20,2025-06-20,2025-06-28,0,-5,5,inside
      - input: ref('study_spreads')
        format: csv
        rows: |
          study,spread,commodity_spread
          live,NZ,NZ
          live,NU,NU
          past,NZ,NZ
      - input: ref('spread_risk')
        format: csv
        rows: |
          study,spread,contract_year,horizon,date,target_date,p05,p95
          live,NZ,2025,1w,2025-06-12,2025-06-20,-1,1
          live,NZ,2025,1w,2025-06-13,2025-06-23,-1,2
          live,NZ,2025,1w,2025-06-16,2025-06-23,-9,9
          live,NZ,2026,1w,2025-06-12,2025-06-20,-1,1
          live,NZ,2026,1w,2025-06-13,2025-06-23,-1,1
          live,NZ,2027,1m,2025-05-22,2025-06-23,-1,1
          live,NZ,2027,1w,2025-06-13,2025-06-23,-6,1
      - input: ref('seasonal_bands')
        format: csv
        rows: |
          commodity,spread,contract_year,date,years,percentile
          wheat,NZ,2025,2025-06-20,10,0.95
          wheat,NZ,2025,2025-06-23,10,1
          wheat,NZ,2026,2025-06-20,10,1
          wheat,NZ,2026,2025-06-23,10,1
          wheat,NZ,2027,2025-06-23,4,0
      - input: ref('storage_rate_windows')
        format: csv
        rows: |
          commodity,spread,contract_year,date,mean_pct_full_carry,decrease_threshold_pct,increase_threshold_pct,implied_rate_per_day,current_rate_per_day,window_end_date,effective_date
          wheat,NU,2025,2025-06-19,79,50,80,0.165,0.165,2025-06-27,2025-07-19
          wheat,NU,2025,2025-06-20,80,50,80,0.265,0.165,2025-06-27,2025-07-19
          wheat,NU,2025,2025-06-23,81,50,80,0.265,0.165,2025-06-27,2025-07-19
      - input: ref('rejected_prices')
        format: csv
        rows: |
          series,date,value,reason_code,source_file
          wheat Z2025,2025-06-23,58,off_curve,a.csv
          wheat H2026,2025-06-19,58,off_curve,a.csv
          corn Z2025,2025-06-23,44,off_curve,a.csv
          oats Z2025,2025-06-23,33,off_curve,a.csv
          crude,2025-06-02,700,spike,b.csv
          gold,2025-06-23,1,spike,b.csv
      - input: ref('stg_structures')
        format: sql
        rows: "select 'live' as study, [{'commodity': 'corn'}] as legs"
      - input: ref('int_spread_studies')
        format: sql
        rows: >
          from (values ('live', ['crude'], date '9999-12-31'), ('past', [], date '2025-06-20'))
          as studies (study, series, end_date)
      - input: ref('series_catalog')
        rows: [{series: crude, last_date: 2025-05-30}, {series: gold, last_date: 2025-06-20}]
    expect:
      format: csv
      rows: |
        study,date,alert_code,message
        live,2025-06-23,outside_band,Jul25/Dec25 at 6.0 cents is above its 10-90 band of -5.0 to 5.0.
        live,2025-06-23,outside_band,Jul27/Dec27 at -6.0 cents is below its 10-90 band of -5.0 to 5.0.
        live,2025-06-23,outside_week_range,Jul25/Dec25 at 6.0 cents is above the 5-95 range of -1.0 to 2.0 that was forecast on 2025-06-13.
        live,2025-06-23,seasonal_extreme,Jul25/Dec25 at 6.0 cents is above all 10 earlier years at the same days to expiry.
        live,2025-06-23,first_notice,"Jul25/Dec25 has first notice on 2025-06-30, in 7 days."
        live,2025-06-23,first_notice,"Jul25/Sep25 has first notice on 2025-06-24, in 1 day."
        live,2025-06-23,rejected_price,"The price 58.0 of wheat Z2025 on 2025-06-23 in a.csv was rejected as off_curve. To confirm or correct it, add it to price_overrides in studies.yml."
        live,2025-06-23,rejected_price,"The price 44.0 of corn Z2025 on 2025-06-23 in a.csv was rejected as off_curve. To confirm or correct it, add it to price_overrides in studies.yml."
        live,2025-06-23,rejected_price,"The price 700.0 of crude on 2025-06-02 in b.csv was rejected as spike. To confirm or correct it, add it to price_overrides in studies.yml."
        past,2025-06-20,storage_rate_threshold,"The storage-rate window of NU 2025, to 2025-06-27, averages 80.0% of full carry, at or above 80%. That implies 0.265 a day from 2025-07-19, against 0.165 now."
