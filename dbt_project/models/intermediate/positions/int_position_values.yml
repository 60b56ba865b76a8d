models:
  - name: int_position_values
    description: >
      A row per CFTC series and date, with the day on which CFTC released it, and the next business
      day of the commodity's exchange, whose settle is the first to follow the release.

unit_tests:
  - name: test_position_values_are_available_after_release
    description: >
      In order: the backfilled history; a Wednesday report; two closures in one week; three delayed
      reports; a holiday on the exchange's Monday; a Monday report with a Tuesday holiday; a regular
      week; Thanksgiving; and a Monday report in a week without a holiday.
    model: int_position_values
    given:
      - input: ref('prices')
        format: sql
        rows: >
          select 'cftc/corn/open_interest' as series, 1.0::double as value, unnest([
            '2008-03-04', '2014-01-08', '2014-12-23', '2018-12-24', '2023-01-31', '2025-09-30',
            '2024-01-09', '2023-07-03', '2024-03-05', '2024-11-26', '2024-04-08'
          ])::date as date
      - input: ref('stg_commodities')
        rows: [{commodity: corn, exchange: cbot}]
      - input: ref('stg_holidays')
        format: csv
        rows: |
          calendar,date
          US government,2014-12-25
          US government,2014-12-26
          US government,2023-07-04
          US government,2024-11-28
          cbot,2024-01-15
          other,2024-03-08
          other,2024-03-11
      - input: ref('cftc_release_delays')
    expect:
      format: csv
      rows: |
        date,release_date,available_date
        2008-03-04,2009-10-20,2009-10-21
        2014-01-08,2014-01-13,2014-01-14
        2014-12-23,2014-12-30,2014-12-31
        2018-12-24,2019-02-01,2019-02-04
        2023-01-31,2023-02-24,2023-02-27
        2025-09-30,2025-11-19,2025-11-20
        2024-01-09,2024-01-12,2024-01-16
        2023-07-03,2023-07-07,2023-07-10
        2024-03-05,2024-03-08,2024-03-11
        2024-11-26,2024-12-02,2024-12-03
        2024-04-08,2024-04-12,2024-04-15

  - name: test_position_values_parse_series_names
    model: int_position_values
    given:
      - input: ref('prices')
        format: csv
        rows: |
          series,date,value
          cftc/corn/producer_net,2024-03-05,1
          cftc/corn/combined/producer_net,2024-03-05,2
          cftc/corn,2024-03-05,3
          cash/corn/producer_net,2024-03-05,4
      - input: ref('stg_commodities')
        rows: [{commodity: corn, exchange: cbot}]
      - {input: ref('stg_holidays'), rows: []}
      - {input: ref('cftc_release_delays'), rows: []}
    expect:
      format: csv
      rows: |
        commodity,includes_options,measure,value
        corn,false,producer_net,1
        corn,true,producer_net,2
