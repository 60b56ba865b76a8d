models:
  - name: stg_price_overrides
    description: A row per entry of price_overrides. commodity is null unless series is a contract symbol.
