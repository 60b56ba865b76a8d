models:
  - name: int_quotes
    description: >
      A row per instrument and date, from the best-ranked source that is used, with
      price_overrides and splits applied. It is not yet validated. The key is tested on prices and
      futures_prices.
