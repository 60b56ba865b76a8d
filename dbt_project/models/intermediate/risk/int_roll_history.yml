models:
  - name: int_roll_history
    description: >-
      A row per pair and day, with the number of the 15 earlier contract years that had a settle at
      the same trading days to first notice, and of those whose carry was wider at first notice.
