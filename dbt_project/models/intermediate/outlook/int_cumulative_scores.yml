models:
  - name: int_cumulative_scores
    description: >
      The track record as of each expiry: skill and counts accumulated over the span's contract
      years up to this one. A row per study, spread, model, span and contract year.

unit_tests:
  - name: int_cumulative_scores_pools_losses_of_earlier_years
    description: Skill is 1 - 1 / 4 after 2020, and 1 - (1 + 5) / (4 + 4) after 2021.
    model: int_cumulative_scores
    given:
      - input: ref('int_scored_years')
        format: csv
        rows: |
          contract_year,beats_seasonal,total_loss,total_seasonal_loss
          2020,true,1,4
          2021,false,5,4
    expect:
      format: csv
      rows: |
        contract_year,is_latest,year_count,win_count,skill
        2020,false,1,1,0.75
        2021,true,2,1,0.25
