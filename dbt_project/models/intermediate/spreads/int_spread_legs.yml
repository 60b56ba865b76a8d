models:
  - name: int_spread_legs
    description: >
      A row per leg of each calendar spread and structure. structure_name is null for a calendar
      spread. The front leg, which sets the marketing year and the front price, is the earliest leg
      of the study's commodity, or else the earliest leg.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, spread, leg_index]}}

unit_tests:
  - name: test_spread_legs_expands_calendar_spreads_and_shared_structure
    model: int_spread_legs
    given:
      - input: ref('stg_commodities')
        rows: [{commodity: corn, month_codes: NZ}]
      - input: ref('stg_structures')
        format: sql
        rows: |
          select
              unnest(['a', 'b']) as study, 'corn' as commodity, 'wc' as spread, 'wc' as commodity_spread,
              [
                  {'commodity': 'wheat', 'month_code': 'N', 'year_offset': 0, 'weight': 1::double},
                  {'commodity': 'corn', 'month_code': 'Z', 'year_offset': 0, 'weight': -2::double}
              ] as legs
    expect:
      format: csv
      rows: |
        spread,leg_commodity,month_code,year_offset,weight,is_front
        NN,corn,N,0,1,true
        NN,corn,N,1,-1,false
        NZ,corn,N,0,1,true
        NZ,corn,Z,0,-1,false
        ZN,corn,Z,0,1,true
        ZN,corn,N,1,-1,false
        ZZ,corn,Z,0,1,true
        ZZ,corn,Z,1,-1,false
        wc,wheat,N,0,1,false
        wc,corn,Z,0,-2,true
