models:
  - name: prices
    description: What was the value of each series? A row per series and date, after overlapping files are resolved and invalid prices rejected.
    data_tests:
      - unique_key: {arguments: {columns: [series, date]}}
      - expression_is_true:
          name: prices_rows_are_valid
          arguments:
            expression: >
              series is not null
              and date is not null
              and isfinite(value)
      - references:
          name: prices_references_source_files
          arguments: {columns: [source_file], to: "ref('source_files')"}
          config: {where: "source_file != 'studies.yml'"}
    columns:
      - {name: series, data_type: varchar, description: "The series, as [group/]name."}
      - {name: date, data_type: date, description: "The observation date. A month or year is dated on its first day."}
      - {name: value, data_type: double, description: "The price or level, in the file's own unit, adjusted for the splits in studies.yml."}
      - {name: source_file, data_type: varchar, description: "The ingested file that the row comes from, or studies.yml for a price override."}
