models:
  - name: int_spread_contracts
    description: >
      A row per calendar spread or structure and contract year. It expires with its earliest leg.
      first_notice_date is null if every leg is cash-settled.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, contract_year]}}

unit_tests:
  - name: test_spread_contracts_expires_with_earliest_leg
    description: Crude oil, the second leg, expires first. The third leg is cash-settled.
    model: int_spread_contracts
    given:
      - input: ref('int_leg_contracts')
        format: csv
        rows: |
          commodity,spread,structure_name,contract_year,leg_index,is_front,label,market_year,first_notice_date,last_trade_date
          corn,a/mix,mix,2020,1,true,Dec20,2020,2020-11-30,2020-12-14
          corn,a/mix,mix,2020,2,false,Dec20,1999,2020-11-24,2020-11-20
          corn,a/mix,mix,2020,3,false,Feb21,1999,,2021-02-12
    expect:
      format: csv
      rows: |
        label,market_year,first_notice_date,last_trade_date
        Dec20/Feb21 mix,2020,2020-11-24,2020-11-20
