models:
  - name: roll_board
    description: "What does it pay to roll a short hedge? A row per study, day and pair of contracts of its commodity before the near leg's first notice, whether or not the study lists the pair."
    data_tests:
      - unique_key: {arguments: {columns: [study, commodity, date, spread, contract_year]}}
      - expression_is_true:
          name: roll_board_probabilities_are_valid
          arguments:
            expression: probability_of_wider_carry between 0 and 1 and waiting_paid_years <= waiting_years
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: date, data_type: date, description: "The trading day."}
      - {name: spread, data_type: varchar, description: "The month codes of the near and the far leg."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: carry_per_month, data_type: double, description: "Far minus near settle, per month between the legs: what a short hedger earns by rolling."}
      - {name: cost_per_month, data_type: double, description: "Storage per month plus the near settle x interest / 12, from the study's costs, else from the market's full carry. NULL if either is unknown."}
      - {name: net_per_month, data_type: double, description: "carry_per_month minus cost_per_month."}
      - {name: pct_full_carry, data_type: double, description: "The carry as a percentage of the market's full carry, which costs never changes."}
      - {name: seasonal_percentile_of_carry, data_type: double, description: "The fraction of up to 15 earlier contract years with a lower pct_full_carry at the same days to expiry."}
      - {name: probability_of_wider_carry, data_type: double, description: "The probability that the carry is wider on roll_by_date than today, interpolated between the risk model's quantiles, and so from 0.05 to 0.95."}
      - {name: commodity, data_type: varchar, description: "The study's commodity."}
      - {name: label, data_type: varchar, description: "The delivery months: Dec26/Mar27."}
      - {name: near_month_code, data_type: varchar, description: "The month code of the hedge: Z for ZH."}
      - {name: months, data_type: integer, description: "Months between the legs' deliveries."}
      - {name: roll_by_date, data_type: date, description: "The near leg's first notice day, or its last trading day if that is earlier."}
      - {name: value, data_type: double, description: "Near minus far settle."}
      - {name: price_unit, data_type: varchar, description: "The unit of value, and of the amounts per month."}
      - {name: cost_source, data_type: varchar, description: "'own', 'market', 'own storage, market interest' or 'own interest, market storage'."}
      - {name: method, data_type: varchar, description: "The source of the probability: 'model', or 'volatility baseline' if history is short."}
      - {name: waiting_years, data_type: integer, description: "How many of the 15 earlier contract years had a settle at the same trading days to first notice, and have reached it."}
      - {name: waiting_paid_years, data_type: integer, description: "In how many of those the carry was wider at first notice than on that day."}
      - {name: has_no_volume, data_type: boolean, description: "True if a leg settled without trading; NULL if its volume is unknown."}
