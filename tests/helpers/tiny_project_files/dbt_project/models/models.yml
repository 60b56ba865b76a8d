sources:
  - {name: settings, schema: raw, tables: [{name: studies}]}
  - {name: ingested, schema: raw, tables: [{name: quotes}]}

models:
  - name: daily_counts
    columns:
      - {name: date, data_type: date}
      - {name: row_count, data_type: bigint}
  - name: draws
    description: Enough rows for publishing to take a measurable time.
    columns:
      - name: study
        data_type: varchar
      - {name: draw, data_type: double}
  - name: user_view
    description: A user's own model, outside marts/.
    columns:
      - {name: studies, description: "The studies' names."}
      - {name: absent, description: The model has no such column.}
