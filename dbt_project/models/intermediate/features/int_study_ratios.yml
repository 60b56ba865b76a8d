models:
  - name: int_study_ratios
    description: >
      A row per study, report and marketing year, with the study's stocks/use ratios as a list.
    data_tests:
      - unique_key: {arguments: {columns: [study, report_date, market_year]}}

unit_tests:
  - name: int_study_ratios_uses_newest_year_of_class_in_same_report
    description: The June report has the new crop of all wheat, but not of the class.
    model: int_study_ratios
    given:
      - input: ref('study_features')
        format: sql
        rows: |
          select 'kc' as study, 'us' as feature, 'wheat' as commodity, 'United States' as region,
              'wheat_hard_red_winter' as wasde_class
      - input: ref('stock_to_usage')
        format: sql
        rows: |
          select report_date::date as report_date, commodity, 'United States' as region,
              market_year, ratio::double as ratio
          from (values
              ('2030-06-12', 'wheat', 2030, 0.25),
              ('2030-06-12', 'wheat_hard_red_winter', 2029, 0.5),
              ('2030-07-12', 'wheat', 2030, 0.25),
              ('2030-07-12', 'wheat_hard_red_winter', 2029, 0.625),
              ('2030-07-12', 'wheat_hard_red_winter', 2030, 0.75)
          ) as t (report_date, commodity, market_year, ratio)
    expect:
      format: sql
      rows: |
        select 'kc' as study, report_date::date as report_date, 2030 as market_year,
            [{'feature': 'us', 'value': ratio::double}] as features
        from (values ('2030-06-12', 0.5), ('2030-07-12', 0.75)) as t (report_date, ratio)
