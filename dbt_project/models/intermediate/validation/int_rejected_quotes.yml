models:
  - name: int_rejected_quotes
    description: >
      A row per instrument and date whose best-ranked value fails validation. The key is tested on
      rejected_prices.
