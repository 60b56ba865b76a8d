models:
  - name: int_series_vintages
    description: >
      A row per distinct value that a date of a feature or a short rate has had, in the order of
      vintage_index. known_date is a vintage's date, or else the date on which the publisher's copy
      was published or ingested. kind is release (the first value, with its real release date),
      initial (from the first copy, or from the user's own file), update (a date that a later copy
      added) or revision (any later value).

unit_tests:
  - name: test_series_vintages_keep_publisher_revisions_and_apply_corrections
    description: >
      Day 1 is unchanged, 2 is revised, 3 has an error in the first copy, 4 is corrected by the
      user's file, 5 is overridden, 6 is rejected in the second copy, and 7 is new in that copy. A
      split halves day 2.
    model: int_series_vintages
    given:
      - {input: ref('int_study_series'), rows: [{series: a}, {series: alfred}]}
      - {input: ref('stg_spread_settings'), format: sql, rows: "select ['own'] as short_rates"}
      - input: ref('stg_files')
        format: csv
        rows: |
          file_id,source_file,layout,published_date,ingested_date
          old,a.csv,FRED,,2024-02-01
          new,a.csv,FRED,2024-03-01,2024-04-01
          own,own.csv,wide,,2024-04-01
          alfred,alfred.csv,ALFRED,,2024-04-01
      - input: ref('stg_quotes')
        format: sql
        rows: |
          select instrument, file_id, make_date(2024, 1, day) as date, value::double as value,
              if(file_id = 'alfred', [
                  {'vintage_date': date '2024-01-10', 'value': 1::double},
                  {'vintage_date': date '2024-01-20', 'value': 5::double}
              ], null) as vintages
          from (values
              ('a', 'old', 1, 10), ('a', 'old', 2, 20), ('a', 'old', 3, 100), ('a', 'old', 4, 10),
              ('a', 'old', 5, 10), ('a', 'old', 6, 10),
              ('a', 'new', 1, 10), ('a', 'new', 2, 22), ('a', 'new', 3, 10), ('a', 'new', 4, 11),
              ('a', 'new', 5, 11), ('a', 'new', 6, 15), ('a', 'new', 7, 10), ('a', 'own', 4, 12),
              ('own', 'own', 1, 7), ('alfred', 'alfred', 1, 5)
          ) as quotes (instrument, file_id, day, value)
      - input: ref('int_quotes')
        format: csv
        rows: |
          instrument,date,split_factor,is_confirmed
          a,2024-01-01,1,false
          a,2024-01-02,2,false
          a,2024-01-03,1,false
          a,2024-01-04,1,false
          a,2024-01-05,1,true
          a,2024-01-06,1,false
          a,2024-01-07,1,false
          own,2024-01-01,1,false
          alfred,2024-01-01,1,false
      - {input: ref('rejected_prices'), rows: [{series: a, date: 2024-01-06, value: 15}]}
      - input: ref('prices')
        format: csv
        rows: |
          series,date,value,source_file
          a,2024-01-01,10,a.csv
          a,2024-01-02,11,a.csv
          a,2024-01-03,10,a.csv
          a,2024-01-04,12,own.csv
          a,2024-01-05,11,a.csv
          a,2024-01-06,10,a.csv
          a,2024-01-07,10,a.csv
          own,2024-01-01,7,own.csv
          alfred,2024-01-01,5,alfred.csv
          unused,2024-01-01,1,own.csv
    expect:
      format: csv
      rows: |
        series,date,value,known_date,kind
        a,2024-01-01,10,2024-02-01,initial
        a,2024-01-02,10,2024-02-01,initial
        a,2024-01-02,11,2024-03-01,revision
        a,2024-01-03,10,2024-03-01,revision
        a,2024-01-04,12,2024-02-01,initial
        a,2024-01-05,11,2024-02-01,initial
        a,2024-01-06,10,2024-02-01,initial
        a,2024-01-07,10,2024-03-01,update
        own,2024-01-01,7,,initial
        alfred,2024-01-01,1,2024-01-10,release
        alfred,2024-01-01,5,2024-01-20,revision
