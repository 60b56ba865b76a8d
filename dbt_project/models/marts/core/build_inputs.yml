models:
  - name: build_inputs
    description: >
      Which inputs and workspace settings were these results built from? One row, which
      `carryout status` compares with the workspace.
    data_tests:
      - unique_key: {arguments: {columns: [input_fingerprint]}}
    columns:
      - {name: input_fingerprint, data_type: varchar, description: "A hash of the ingested files, their order and ingest dates, the readers and the built-in reference data."}
      - {name: settings, data_type: varchar, description: "The settings that belong to no study, with their defaults, as JSON."}
      - {name: models_fingerprint, data_type: varchar, description: "A hash of the files in the workspace's `models/`."}
