scenario_board_rows_are_consistent:
  - update scenario_board set p25 = p50 + 1 where rowid = 0
  - update scenario_board set is_affected = false, published_p50 = p50 + 1 where rowid = 0
alerts_rows_are_valid:
  - update alerts set message = null where rowid = 0
  - update alerts set spread = null where alert_code = 'first_notice'
  - update alerts set series = 'corn Z2025' where alert_code = 'first_notice'
