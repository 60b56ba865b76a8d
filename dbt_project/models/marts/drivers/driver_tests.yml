models:
  - name: driver_tests
    description: "Does a series improve the outlook out of sample? A row per study, spread and series that the study lists."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, feature]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "The spread, as in spread_samples."}
      - {name: feature, data_type: varchar, description: "The series' feature, as in study_features."}
      - {name: skill_with, data_type: double, description: "The walk-forward skill with the series, of model carryout, or of price_only in a study with no WASDE table: 1 - loss / seasonal loss, pooled over the days of the scored years. NULL if there are none."}
      - {name: skill_without, data_type: double, description: "The same model's skill on the same days, fitted without this series."}
      - {name: gain_low, data_type: double, description: "The lower bound of a 90% interval for gain, from 1,000 bootstrap resamples of whole years. NULL with under 5 years."}
      - {name: gain_high, data_type: double, description: "The upper bound of that interval."}
      - {name: gain, data_type: double, description: "skill_with - skill_without."}
      - {name: years, data_type: integer, description: "The number of scored years: the expired contract years in whose training days the series has enough coverage for a model to take it."}
      - {name: verdict, data_type: varchar, description: "improves skill if gain_low is above 0; reduces skill if gain_high is below 0; no clear effect if the interval contains 0; too few years if there is no interval."}

unit_tests:
  - name: driver_tests_computes_paired_gain_and_verdict
    description: >
      In every year, better has 0.1 more skill with the series than without, and worse has 0.1 less.
      The skill itself varies, so only a paired interval excludes 0. The gains of mixed sum to 0.
    model: driver_tests
    given:
      - input: ref('int_ablation_losses')
        format: sql
        rows: |
          select
              'corn' as study, 'NZ' as spread, feature, contract_year, contract_year as loss_with,
              contract_year + differences[contract_year] as loss_without, 10 as seasonal_loss
          from (values
              ('better', [1, 1, 1, 1, 1]),
              ('worse', [-1, -1, -1, -1, -1]),
              ('mixed', [2, -2, 1, -1, 0]),
              ('short', [1, 1, 1, 1])
          ) as series (feature, differences)
          cross join generate_series(1, len(differences)) as years (contract_year)
      - input: ref('study_features')
        format: csv
        rows: |
          study,feature,kind
          corn,better,series
          corn,worse,series
          corn,mixed,series
          corn,short,series
          corn,unused,series
          corn,days_to_expiry,time
      - input: ref('spread_samples')
        rows: [{study: corn, spread: NZ}, {study: corn, spread: NZ}]
    expect:
      format: csv
      rows: |
        feature,skill_with,skill_without,years,verdict
        better,0.7,0.6,5,improves skill
        worse,0.7,0.8,5,reduces skill
        mixed,0.7,0.7,5,no clear effect
        short,0.75,0.65,4,too few years
        unused,,,0,too few years
