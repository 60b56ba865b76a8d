models:
  - name: int_ablation_losses
    description: >
      The total pinball loss of the outlook's model with and without a series, and of the seasonal
      model, on the same days. A row per study, spread, series and expired contract year in whose
      training days the series has enough coverage.

unit_tests:
  - name: int_ablation_losses_pairs_ablated_and_published_losses
    description: Quantiles that are all 2 above the settle have a mean pinball loss of 1.
    model: int_ablation_losses
    overrides:
      macros:
        read_task_output: >
          select 'corn' as study, 'NZ' as spread, 2020 as contract_year, date '2020-01-02' as date,
          3 as actual, 5 as p10, 5 as p25, 5 as p50, 5 as p75, 5 as p90, *
          from (values ('removed', 'carryout', false), ('added', 'price_only', true))
          as ablations (feature, model, has_series)
    given:
      - input: ref('int_series_ablations')
        rows: []
      - input: ref('int_daily_losses')
        format: csv
        rows: |
          study,spread,contract_year,date,model,loss,seasonal_loss
          corn,NZ,2020,2020-01-02,carryout,2,4
          corn,NZ,2020,2020-01-02,price_only,3,4
          corn,NZ,2020,2020-01-03,carryout,9,9
    expect:
      format: csv
      rows: |
        feature,loss_with,loss_without,seasonal_loss
        removed,2,1,4
        added,1,3,4
