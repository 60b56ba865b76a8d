models:
  - name: int_quote_sources_ranked
    description: >
      A row per source, which is one instrument in one file. On a date that several sources of an
      instrument have, the lowest source_rank takes precedence.
    data_tests:
      - unique_key: {arguments: {columns: [instrument, file_id]}}
