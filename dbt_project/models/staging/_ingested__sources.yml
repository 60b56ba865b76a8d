sources:
  - name: ingested
    description: The rows of every ingested or fetched file, reloaded if they changed, at the start of each run.
    schema: raw
    tables:
      - name: files
        description: A row per ingested file, with its origin, its options and its reader's diagnostics.
      - name: quotes
        description: A row per file, instrument and date. A futures contract has a commodity; a series has none.
        config:
          loaded_at_field: date::timestamp
          freshness:
            warn_after: {count: 5, period: day}
      - name: wasde
        description: A row per file and value in a WASDE report, with USDA's own labels.
        config:
          loaded_at_field: date::timestamp
          freshness:
            warn_after: {count: 40, period: day}
