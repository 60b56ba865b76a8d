models:
  - name: int_spread_prices
    description: >
      A row per calendar spread or structure, contract year, and date on which every leg settled.
      The keys of calendar_spreads and spread_prices test its key.

unit_tests:
  - name: test_spread_prices_sums_weighted_legs_when_all_settled
    description: >
      CME's example of the board crush: meal at 297.20, oil at 33.40 and soybeans at 956.5 give
      64.74 cents per bushel. Oil has no settle on the second day.
    model: int_spread_prices
    given:
      - input: ref('int_leg_contracts')
        format: csv
        rows: |
          commodity,spread,contract_year,leg_count,leg_index,leg_commodity,month_code,leg_contract_year,weight,is_front,last_trade_date
          soybeans,crush,2020,3,1,soybeans,X,2020,-1,true,2020-11-13
          soybeans,crush,2020,3,2,soybean_meal,Z,2020,2.2,false,2020-12-14
          soybeans,crush,2020,3,3,soybean_oil,Z,2020,11,false,2020-12-14
      - input: ref('forward_curve')
        format: csv
        rows: |
          commodity,month_code,contract_year,date,settle,volume
          soybeans,X,2020,2020-11-03,956.5,5
          soybean_meal,Z,2020,2020-11-03,297.2,0
          soybean_oil,Z,2020,2020-11-03,33.4,
          soybeans,X,2020,2020-11-04,956.5,5
          soybean_meal,Z,2020,2020-11-04,297.2,5
    expect:
      format: csv
      rows: |
        date,days_to_expiry,value,front_settle,has_no_volume
        2020-11-03,10,64.74,956.5,true
