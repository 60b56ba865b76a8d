seeds:
  - name: series_labels
    description: A row per FRED series ID with a known label. FRED's CSV files contain only the ID.
    data_tests:
      - unique_key: {arguments: {columns: [name]}}
