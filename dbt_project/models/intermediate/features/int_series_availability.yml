models:
  - name: int_series_availability
    description: >
      A row per change in the latest known value of a feature or a short rate. The value is usable
      from available_date until the next row's, or until expiry_date if that is earlier.
      observation_date never decreases in available_date.
    data_tests:
      - unique_key: {arguments: {columns: [series, available_date]}}
      - expression_is_true:
          name: series_availability_starts_after_observation
          arguments:
            expression: observation_date < available_date and available_date <= expiry_date

unit_tests:
  - name: test_series_availability_has_newest_known_vintage
    description: >
      In vintage, 3 revises a superseded observation, and 6 an expired one. In fetched, 2 is
      downloaded long after its release, 4 shortly after it, and 6 revises 5 before 5 is available.
      3 is a jump that a later row confirmed.
    model: int_series_availability
    given:
      - input: ref('int_series_vintages')
        format: csv
        rows: |
          series,date,value,known_date,vintage_index,kind
          vintage,2024-01-01,1,2024-01-03,1,release
          vintage,2024-01-01,2,2024-01-05,2,revision
          vintage,2024-01-01,3,2024-01-12,3,revision
          vintage,2024-01-08,5,2024-01-10,1,release
          vintage,2024-01-08,6,2024-03-01,2,revision
          fetched,2024-01-01,1,2024-01-20,1,initial
          fetched,2024-01-08,2,2024-02-09,1,update
          fetched,2024-01-15,3,2024-02-09,1,update
          fetched,2024-01-22,4,2024-02-09,1,update
          fetched,2024-01-29,5,2024-02-09,1,update
          fetched,2024-01-29,6,2024-02-10,2,revision
      - input: ref('int_series_periods')
        format: sql
        rows: >
          select series, date '2024-01-01' + days as date, 7 as period_days,
          date '2024-01-15' + days as estimated_release_date
          from unnest(['vintage', 'fetched']) as a (series), unnest([0, 7, 14, 21, 28]) as b (days)
      - input: ref('int_series_confirmations')
        rows: [{series: fetched, date: 2024-01-15, confirmed_date: 2024-01-22}]
    expect:
      format: csv
      rows: |
        series,available_date,expiry_date,value
        vintage,2024-01-04,2024-01-25,1
        vintage,2024-01-06,2024-01-25,2
        vintage,2024-01-11,2024-02-01,5
        fetched,2024-01-15,2024-02-05,1
        fetched,2024-01-22,2024-02-12,2
        fetched,2024-02-10,2024-03-02,4
        fetched,2024-02-12,2024-03-04,6
