models:
  - name: int_trading_days
    description: >-
      A row per studied commodity and calendar day. day_index counts the exchange's trading days,
      and is the previous trading day's on a holiday or a weekend.
