models:
  - name: scenario_board
    description: Where would each spread trade in the study's named scenarios? A row per scenario and spread with a band on the study's latest day. data_issues lists the scenarios that do not apply.
    data_tests:
      - unique_key: {arguments: {columns: [study, scenario, spread, contract_year]}}
      - expression_is_true:
          name: scenario_board_rows_are_consistent
          arguments:
            expression: >
              p10 <= p25 and p25 <= p50 and p50 <= p75 and p75 <= p90
              and (is_affected or abs(p50 - published_p50) < 1e-9)
    columns:
      - {name: study, data_type: varchar, description: "The study's name."}
      - {name: scenario, data_type: varchar, description: "The scenario's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes, or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The first leg's delivery year."}
      - {name: date, data_type: date, description: "The study's latest day in spread_board."}
      - {name: p10, data_type: double, description: "The carryout model's 10th percentile in the scenario, at an unchanged front price, in the price unit."}
      - {name: p25, data_type: double, description: "Its 25th percentile."}
      - {name: p50, data_type: double, description: "Its 50th percentile."}
      - {name: p75, data_type: double, description: "Its 75th percentile."}
      - {name: p90, data_type: double, description: "Its 90th percentile."}
      - {name: is_outside_training, data_type: boolean, description: "True if an input of the band, or a changed ratio, is outside its training range."}
      - {name: label, data_type: varchar, description: "The pair in trade notation: Jul26/Dec26."}
      - {name: value, data_type: double, description: "The spread's latest settle."}
      - {name: published_p50, data_type: double, description: "The median without the scenario, as in spread_board."}
      - {name: is_affected, data_type: boolean, description: "False if the scenario changes no input of this band."}
      - {name: published_us_ratio, data_type: double, description: "US stocks/use of the commodity and crop year that the spread follows, as a fraction."}
      - {name: us_ratio, data_type: double, description: "That ratio in the scenario."}
      - {name: changes, data_type: varchar, description: "The scenario's changes, with their crop years and units."}
      - {name: note, data_type: varchar, description: "Names each change that this band does not use. NULL if it uses all of them."}
