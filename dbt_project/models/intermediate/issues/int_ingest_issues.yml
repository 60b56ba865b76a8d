models:
  - name: int_ingest_issues
    description: >
      A row per reader diagnostic, and per conflict between overlapping price files or WASDE files.
      Rows can repeat; data_issues deduplicates them.
