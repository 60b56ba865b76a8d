models:
  - name: outlook_forests
    description: "Which trees score a what-if scenario, and on which features? A row per study, spread, contract year and forest."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, forest]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: forest, data_type: varchar, description: "core and broad form the fundamentals model, and with price and broad_and_price the carryout model; classifier predicts the deciles."}
      - {name: features, data_type: "varchar[]", description: "The forest's features. The classifier's are the contract year's main features, which the forest model also uses."}
      - {name: classes, data_type: "integer[]", description: "The classifier's deciles, in the order of a node's value."}
      - {name: nodes, data_type: blob, description: "The trees as a Parquet table with a row per node. polars.read_parquet reads it. A leaf's value is its monotone 10, 30, 50, 70 and 90% quantiles, or the classifier's probabilities."}
