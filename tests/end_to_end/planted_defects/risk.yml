spread_risk_quantiles_are_ordered:
  - update spread_risk set p25 = p50 + 1 where rowid = 0
  - update spread_risk set p90 = null where rowid = 0
  - update spread_risk set path_low_p05 = p05 + 1 where rowid = 0
  - update spread_risk set path_high_p95 = 'nan' where rowid = 0
  - update spread_risk set target_date = date where rowid = 0

roll_board_probabilities_are_valid:
  - update roll_board set probability_of_wider_carry = null where rowid = 0
  - update roll_board set probability_of_wider_carry = 1.5 where rowid = 0
  - update roll_board set waiting_paid_years = waiting_years + 1 where rowid = 0
