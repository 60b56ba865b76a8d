models:
  - name: int_wasde_revision_features
    description: >
      A row per study, spread, contract year, date and step, for the first sample that uses each
      report. The steps are the features under the prior report (prior), under the new report for
      the same marketing year (revised), and under the new report for the sample's marketing year
      (current). The last two differ only in May, when WASDE adds a marketing year.
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, date, step]}}

unit_tests:
  - name: test_wasde_revision_features_separates_revision_from_new_market_year
    description: The May report revises 2020/21 and adds 2021/22. days_to_expiry is not the first feature.
    model: int_wasde_revision_features
    given:
      - input: ref('spread_samples')
        format: sql
        rows: |
          select 's' as study, 'ZH' as spread, 2021 as contract_year, 2021 as market_year,
              date '2021-05-12' as report_date, report_date + day as date,
              [{'feature': 'us', 'value': 0.25}, {'feature': 'days_to_expiry', 'value': 216 - day}]
                  ::struct(feature varchar, value double)[] as features
          from unnest([0, 1]) as days (day)
      - input: ref('int_spread_studies')
        rows: [{study: s, commodity: corn}]
      - input: ref('int_wasde_report_dates')
        rows:
          - {commodity: corn, report_date: 2021-05-12, prior_report_date: 2021-04-09, prior_newest_market_year: 2020}
      - input: ref('int_study_ratios')
        format: sql
        rows: |
          select 's' as study, report_date::date as report_date, market_year,
              [{'feature': 'us', 'value': ratio::double}] as features
          from (values ('2021-04-09', 2020, 0.5), ('2021-05-12', 2020, 0.75), ('2021-05-12', 2021, 0.25))
              as ratios (report_date, market_year, ratio)
    expect:
      format: sql
      rows: |
        select 's' as study, 'ZH' as spread, 2021 as contract_year, date '2021-05-12' as date,
            step, report_date::date as report_date, market_year,
            [{'feature': 'days_to_expiry', 'value': 216}, {'feature': 'us', 'value': ratio}]
                ::struct(feature varchar, value double)[] as features
        from (values
            ('prior', '2021-04-09', 2020, 0.5),
            ('revised', '2021-05-12', 2020, 0.75),
            ('current', '2021-05-12', 2021, 0.25)
        ) as steps (step, report_date, market_year, ratio)
