models:
  - name: source_files
    description: Which files were these results built from? A row per ingested file or zip member.
    data_tests:
      - unique_key: {arguments: {columns: [file_id]}}
      - expression_is_true:
          name: source_files_rows_are_valid
          arguments:
            expression: >
              file_id is not null
              and source_file is not null
              and layout is not null
              and options is not null
              and checksum is not null
              and first_date <= last_date
    columns:
      - {name: file_id, data_type: varchar, description: "Identifies the file's bytes, name and options."}
      - {name: source_file, data_type: varchar, description: "The file's name."}
      - {name: layout, data_type: varchar, description: "The detected layout."}
      - {name: price_column, data_type: varchar, description: "The header of the selected price column, if the file has several."}
      - {name: row_count, data_type: bigint, description: "The number of values read."}
      - {name: first_date, data_type: date, description: "The earliest date in the file."}
      - {name: last_date, data_type: date, description: "The latest date in the file."}
      - {name: published_date, data_type: date, description: "The publisher's release date, where the file states one."}
      - {name: options, data_type: varchar, description: "The options it was ingested with, as JSON."}
      - {name: checksum, data_type: varchar, description: "SHA-256 of the original, which is the archive for a zip member."}
      - {name: origin, data_type: varchar, description: "The path or URL that it was ingested from."}
