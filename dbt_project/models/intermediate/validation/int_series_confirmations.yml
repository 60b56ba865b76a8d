models:
  - name: int_series_confirmations
    description: >
      A row per accepted value that follows a jump. Until confirmed_date, it could not be
      distinguished from a spike.
