models:
  - name: contracts
    description: "What are each contract's first notice and last trade dates? A row per contract with prices."
    config: {tags: spreads}
    data_tests:
      - unique_key: {arguments: {columns: [commodity, month_code, contract_year]}}
      - expression_is_true:
          name: contracts_rows_are_valid
          arguments:
            expression: >
              label is not null
              and first_delivery_date is not null
              and last_trade_date is not null
              and price_unit is not null
              and contract_year - market_year in (0, 1)
    columns:
      - {name: commodity, data_type: varchar, description: "The commodity, as studies.yml names it."}
      - {name: month_code, data_type: varchar, description: "The delivery month's code."}
      - {name: contract_year, data_type: integer, description: "The delivery year."}
      - {name: label, data_type: varchar, description: "The contract's label, such as Jul26."}
      - {name: market_year, data_type: integer, description: "The marketing year that it belongs to: 2024 for 2024/25."}
      - {name: first_notice_date, data_type: date, description: "The first day of delivery notices. NULL for a cash-settled contract."}
      - {name: first_delivery_date, data_type: date, description: "The first delivery day, or else the first business day of the delivery month."}
      - {name: last_trade_date, data_type: date, description: "The last trading day, by the commodity's date rule."}
      - {name: price_unit, data_type: varchar, description: "The unit of its prices and spreads."}
