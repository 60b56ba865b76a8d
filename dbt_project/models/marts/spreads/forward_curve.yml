models:
  - name: forward_curve
    description: "What shape was the curve on each day? A row per contract and day."
    data_tests:
      - unique_key: {arguments: {columns: [commodity, date, position]}}
      - expression_is_true:
          name: forward_curve_rows_are_valid
          arguments:
            expression: >
              days_to_expiry >= 0
              and isfinite(premium_to_front)
              and (position > 1 or premium_to_front = 0)
    columns:
      - {name: commodity, data_type: varchar, description: "The commodity, as studies.yml names it."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: position, data_type: integer, description: "1 for the nearest contract that settled that day."}
      - {name: label, data_type: varchar, description: "The contract's label, such as Jul26."}
      - {name: month_code, data_type: varchar, description: "The delivery month's code."}
      - {name: contract_year, data_type: integer, description: "The delivery year."}
      - {name: market_year, data_type: integer, description: "The marketing year that it belongs to: 2024 for 2024/25."}
      - {name: days_to_expiry, data_type: integer, description: "Calendar days to its last trading day."}
      - {name: settle, data_type: double, description: "The settlement, in the price unit."}
      - {name: premium_to_front, data_type: double, description: "The settle minus that of position 1."}
      - {name: volume, data_type: bigint, description: "Contracts traded."}
      - {name: open_interest, data_type: bigint, description: "Contracts open."}
