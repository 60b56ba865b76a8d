models:
  - name: int_settle_changes
    description: >
      A row per contract and date up to its expiry, with the log change of its settle. curve_move is
      the median change of the commodity's contracts that day, and curve_level its running sum. No
      column depends on a later date.
