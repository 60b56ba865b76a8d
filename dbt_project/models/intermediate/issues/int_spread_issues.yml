models:
  - name: int_spread_issues
    description: >
      A row per issue of a spreads study or spread that has missing data or a model with no skill,
      or of a feature that a model excludes for low coverage. The key is tested on data_issues.

unit_tests:
  - name: int_spread_issues_reports_low_coverage_features_that_have_values
    model: int_spread_issues
    overrides:
      macros:
        read_task_output: >
          from (
            values
              ('corn', 'NZ', 2020, 'series:crude', 0.25),
              ('corn', 'ZH', 2021, 'series:crude', 0.5),
              ('corn', 'NZ', 2020, 'series:absent', 0)
          ) as outputs (study, spread, contract_year, feature, coverage)
    given:
      - {input: ref('int_spread_studies'), rows: []}
      - {input: ref('int_study_quotes'), rows: []}
      - {input: ref('int_wasde_report_dates'), rows: []}
      - {input: ref('spread_samples'), rows: []}
      - {input: ref('study_spreads'), rows: []}
      - {input: ref('spread_prices'), rows: []}
      - {input: ref('int_spread_legs'), rows: []}
      - {input: ref('contracts'), rows: []}
      - {input: ref('track_record'), rows: []}
      - {input: ref('int_outlook_fits'), rows: []}
      - input: ref('int_model_requirements')
        rows: [{min_feature_coverage: 0.8}]
      - input: ref('study_features')
        rows:
          - {study: corn, feature: "series:crude", kind: series}
          - {study: corn, feature: "series:absent", kind: series}
      - input: ref('spread_features')
        rows: [{study: corn, feature: "series:crude"}]
    expect:
      rows:
        - {severity: warning, issue_code: feature_low_coverage, subject: "corn series:crude"}
