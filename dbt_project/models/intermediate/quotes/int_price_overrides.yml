models:
  - name: int_price_overrides
    description: >
      A row per overridden instrument and date; the last entry wins. instrument_id is null if no
      ingested instrument matches.
