models:
  - name: stg_files
    description: >
      A row per ingested file. registry_index is the order of ingestion, and diagnostics is a list
      of [severity, issue_code, message]. The key, file_id, is tested on source_files.
