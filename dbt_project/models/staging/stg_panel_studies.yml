models:
  - name: stg_panel_studies
    description: One row per features or amplitude study, with its settings as typed columns.
    data_tests:
      - unique_key: {arguments: {columns: [study]}}
