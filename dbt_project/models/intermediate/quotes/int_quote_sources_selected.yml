models:
  - name: int_quote_sources_selected
    description: >
      A row per instrument and file. If is_used is true, the source supplies the dates that
      better-ranked sources lack.
    data_tests:
      - unique_key: {arguments: {columns: [instrument, file_id]}}
