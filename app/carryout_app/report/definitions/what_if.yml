scenario_sheets:
  name: Scenario sheets
  title: The balance sheets
  caption: The US sheet that the spread follows, and each other one that changes.
  columns: {sheet: [Sheet], label: [Line], published: [USDA, ",.1f"], scenario: [Scenario, ",.1f"]}

scenario_inputs:
  name: Scenario inputs
  title: The inputs
  caption: Changed ones first, with the range that the models were fitted on.
  columns:
    published: [Published, ",.2f"]
    scenario: [Scenario, ",.2f"]
    training_min: [Lowest seen, ",.2f"]
    training_max: [Highest seen, ",.2f"]
    is_used: [In the band]

scenario_reactions:
  name: Reactions
  title: What the market did on the day
  caption: Earlier reports that revised US stocks by half to twice as much as the scenario.
  chart:
    layer: [{mark: {type: point, color: $blue}, encoding: {x: report_date, y: move}}]

scenario_board:
  name: Scenario, all spreads
  title: Every spread in the scenario
  caption: The Board's band, at an unchanged front price. The market is the settle of $settle_date.
  columns: {published_p50: [Published median, $price, $price_unit], message: [Note]}

stocks_ladder:
  name: US stocks ladder
  title: $pair with other US ending stocks in $year
  caption: The fundamentals band, and the median of the Board's band.
  columns:
    fraction: [Change in stocks, +.0%]
    stocks: [Ending stocks, ",.1f", million tonnes]
    board_p50: [Board's median, $price, $price_unit]

decile_curves:
  name: Decile curves
  title: Decile probabilities against $label
  caption: The other features are fixed. This one is at $value.
  columns: {feature_value: $column, decile: [Decile, d]}
  chart:
    height: 380
    layer:
      - mark: area
        encoding:
          x: {field: feature_value, scale: {nice: false}}
          y: {field: probability, stack: normalize}
          color: {field: decile, type: ordinal, scale: {scheme: viridis}, legend: {columns: 5}}
