models:
  - name: int_valid_quotes
    description: >
      A row per instrument and date with a valid value. The key is tested on prices and
      futures_prices.
