models:
  - name: spread_prices
    description: "Where did each spread and structure of a study settle? A row per study, spread, contract year and day on which every leg settled, up to the study's end."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, contract_year, date]}}
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The first leg's delivery year."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: days_to_expiry, data_type: integer, description: "Calendar days to the earliest last trading day of a leg."}
      - {name: value, data_type: double, description: "The weighted sum of the legs' settles. For a calendar spread, near minus far."}
      - {name: label, data_type: varchar, description: "The delivery months, and a structure's name: Jul26/Dec26, or Nov26/Dec26 crush."}
      - {name: price_unit, data_type: varchar, description: "The unit of value."}
      - {name: front_price, data_type: double, description: "The settle of the earliest leg of the study's commodity, or else of the earliest leg."}
      - {name: first_notice_date, data_type: date, description: "The earliest first notice day of a leg. NULL if all are cash-settled."}
      - {name: has_no_volume, data_type: boolean, description: "True if a leg settled without trading; NULL if its volume is unknown."}
