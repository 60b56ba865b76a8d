models:
  - name: stg_quotes
    description: >
      A row per file, instrument and date. A futures contract has a commodity, and a series has
      none. The key is not tested, as the table can have millions of rows.
