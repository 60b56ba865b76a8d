models:
  - name: int_daily_losses
    description: >
      Each model's loss and the seasonal model's: the mean pinball loss of the five quantiles, or
      the ranked probability score for model deciles. A row per study, spread, contract year,
      settled day and model.

unit_tests:
  - name: int_daily_losses_computes_pinball_loss_and_ranked_probability_score
    description: >
      For a settle of 3, the forest's pinball loss is (0.2 + 0.25 + 0 + 0.25 + 0.2) / 5.
      The CDF errors are 0.25 and 0 (seasonal: 0.5 and 0), squared and averaged over nine edges.
    model: int_daily_losses
    given:
      - input: ref('int_outlook_quantiles')
        format: csv
        rows: |
          model,actual,p10,p25,p50,p75,p90
          forest,3,1,2,3,4,5
          seasonal,3,5,5,5,5,5
      - input: ref('decile_probabilities')
        format: csv
        rows: |
          decile,probability,seasonal_probability,is_actual
          1,0.25,0.5,false
          2,0.75,0.5,true
    expect:
      format: csv
      rows: |
        model,loss,seasonal_loss,is_inside_80
        forest,0.18,1,true
        seasonal,1,1,false
        deciles,0.006944444444444444,0.027777777777777776,
