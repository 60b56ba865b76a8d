models:
  - name: int_study_series
    description: >
      A row per spreads study and series that it lists. probable_split_date is the series' first
      probable split up to the study's end. A series that has one is excluded from the study.

unit_tests:
  - name: test_study_series_ignore_probable_split_after_study_end
    model: int_study_series
    given:
      - input: ref('int_spread_studies')
        format: sql
        rows: >
          select unnest(['before', 'on']) as study, ['a', 'b'] as series,
          unnest([date '2020-01-01', date '2020-01-02']) as end_date
      - {input: ref('int_probable_splits'), rows: [{series: a, date: 2020-01-02}]}
    expect:
      format: csv
      rows: |
        study,series,probable_split_date
        before,a,
        before,b,
        on,a,2020-01-02
        on,b,
