models:
  - name: study_spreads
    description: "Which spreads and structures does each study model, and how are they defined? A row per study and spread."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: commodity, data_type: varchar, description: "The study's commodity."}
      - {name: commodity_spread, data_type: varchar, description: "Its name in seasonal_bands and report_day_moves: spread, or study/spread if the commodity's studies define that name differently."}
      - {name: expression, data_type: varchar, description: "A structure's legs, as written. NULL for a calendar spread."}
      - {name: price_unit, data_type: varchar, description: "The unit of its value."}
      - {name: monotonic_direction, data_type: integer, description: "-1 if each quantile of the fundamentals and carryout models can only fall as a ratio that includes US stocks rises, 1 if it can only rise, 0 if it is unconstrained."}
      - {name: band_model, data_type: varchar, description: "The model of its band in spread_board: carryout, or price_only if the commodity has no WASDE table."}
