models:
  - name: calendar_spreads
    description: "Where did each spread settle, and how much of full carry was that? A row per pair of contracts up to a year apart, and day on which both settled."
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, contract_year, date]}}
      - expression_is_true:
          name: calendar_spreads_rows_are_valid
          arguments:
            expression: >
              days_to_expiry >= 0
              and (interest_rate_pct is null) = (interest_source is null)
              and isfinite(value)
              and (full_carry is null) = (storage_cost is null or interest_rate_pct is null)
    columns:
      - {name: commodity, data_type: varchar, description: "The commodity, as studies.yml names it."}
      - {name: spread, data_type: varchar, description: "The month codes of the near and the far leg: NZ is July against December."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: days_to_expiry, data_type: integer, description: "Calendar days to the near leg's last trading day."}
      - {name: value, data_type: double, description: "Near settle minus far settle, in the price unit. Carry is negative."}
      - {name: pct_full_carry, data_type: double, description: "-100 x value / full carry, not clipped. NULL where no storage rate or no interest rate is known."}
      - {name: label, data_type: varchar, description: "The pair's label, such as Jul26/Dec26."}
      - {name: near_settle, data_type: double, description: "The near leg's settlement."}
      - {name: far_settle, data_type: double, description: "The far leg's settlement."}
      - {name: has_no_volume, data_type: boolean, description: "True if a leg settled without trading; NULL if its volume is unknown."}
      - {name: full_carry, data_type: double, description: "Storage and interest from one leg's first delivery day to the other's."}
      - {name: storage_cost, data_type: double, description: "The storage in full_carry, at the rates announced before that day."}
      - {name: interest_rate_pct, data_type: double, description: "The interest rate in full_carry, in percent a year. NULL before 2008 unless a short rate is ingested or default_pct is set."}
      - {name: interest_source, data_type: varchar, description: "What gave the interest rate: a series or Fed target midpoint, with the margin, or interest.default_pct."}

unit_tests:
  - name: test_calendar_spreads_computes_value_and_pct_full_carry
    description: >
      Over 60 days at 360 cents and 5%, interest is 3 cents. With 9 of storage, full carry is 12.
      The higher storage cost applies only after its announcement_date.
    model: calendar_spreads
    given:
      - input: ref('int_contract_pairs')
        format: csv
        rows: |
          commodity,spread,contract_year,far_contract_year,last_trade_date,storage_start_date,storage_end_date
          corn,KN,2020,2020,2020-05-14,2020-05-01,2020-06-30
      - input: ref('int_spread_prices')
        format: csv
        rows: |
          commodity,spread,contract_year,date,value,front_settle,last_leg_settle,has_no_volume
          corn,KN,2020,2020-05-11,-9,360,369,false
          corn,KN,2020,2020-05-12,-18,360,378,true
          corn,fly,2020,2020-05-13,1,360,378,false
      - input: ref('int_interest_rates')
        format: csv
        rows: |
          date,interest_rate_pct
          2020-05-11,5
          2020-05-12,5
          2020-05-13,5
      - input: ref('int_storage_costs')
        format: csv
        rows: |
          commodity,spread,contract_year,announcement_date,storage_cost
          corn,KN,2020,2010-01-01,9
          corn,KN,2020,2020-05-11,12
    expect:
      format: csv
      rows: |
        date,days_to_expiry,value,full_carry,pct_full_carry,has_no_volume
        2020-05-11,3,-9,12,75,false
        2020-05-12,2,-18,15,120,true
