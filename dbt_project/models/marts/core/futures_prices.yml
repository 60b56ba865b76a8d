models:
  - name: futures_prices
    description: Where did each futures contract settle? A row per contract and trading day, after overlapping files are resolved and invalid prices rejected.
    data_tests:
      - unique_key: {arguments: {columns: [commodity, month_code, contract_year, date]}}
      - expression_is_true:
          name: futures_prices_rows_are_valid
          arguments:
            expression: >
              commodity is not null
              and contract_year is not null
              and date is not null
              and regexp_full_match(month_code, '[FGHJKMNQUVXZ]')
              and isfinite(settle)
      - references:
          name: futures_prices_references_source_files
          arguments: {columns: [source_file], to: "ref('source_files')"}
          config: {where: "source_file != 'studies.yml'"}
    columns:
      - {name: commodity, data_type: varchar, description: "The commodity, such as corn."}
      - {name: month_code, data_type: varchar, description: "The delivery month's code: H is March, Z December."}
      - {name: contract_year, data_type: integer, description: "The delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: settle, data_type: double, description: "The settlement, else the close, in the exchange's unit: cents a bushel for grains."}
      - {name: volume, data_type: bigint, description: "Contracts traded, where a file gives it."}
      - {name: open_interest, data_type: bigint, description: "Contracts open, as the file gives it. Some vendors give the previous day's."}
      - {name: source_file, data_type: varchar, description: "The ingested file that the row comes from, or studies.yml for a price override."}
