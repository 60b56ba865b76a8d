risk_fan:
  name: Risk fan
  title: Where $pair can be, from its last settle
  caption: Six months of settles, then the out-of-sample ranges. Straight lines join the horizons.
  columns: &tails {p05: [Band 5%, $price, $price_unit], p95: [Band 95%, $price, $price_unit]}
  chart:
    encoding:
      x: date
      y: {title: $price_title}
      color: {scale: {domain: [Market, Median, 25-75 range, 5-95 range], range: $band_colors}}
    layer:
      - {mark: area, encoding: {y: p05, y2: p95, color: {datum: 5-95 range}}}
      - {mark: area, encoding: {y: p25, y2: p75, color: {datum: 25-75 range}}}
      - {mark: {type: line, point: true}, encoding: {y: p50, color: {datum: Median}}}
      - {mark: line, encoding: {y: value, color: {datum: Market}}}

spread_risk:
  name: At risk
  title: At risk, per contract
  caption: >
    The loss that has a 5% chance of being exceeded: on that date, and at the worst settle on the way. Long
    gains if the spread rises. It is empty if the market has no point_value.
  columns:
    <<: *tails
    horizon: [Horizon]
    target_date: [Ends on]
    long_loss: [Long, ",.0f", $_currency]
    short_loss: [Short, ",.0f", $_currency]
    long_path_loss: [Long on the way, ",.0f", $_currency]
    short_path_loss: [Short on the way, ",.0f", $_currency]
  download_only: [p05, p95]

roll_board:
  name: Roll
  title: Rolling a short $_hedge hedge, by $_roll_by_date
  caption: >
    The roll buys $_hedge and sells the far month, so it earns the carry. A marked row pays more than
    storage and interest (costs: $_cost_source).
  columns:
    value: [Spread, $price, $_unit]
    carry_per_month: [Carry a month, $price, $_unit]
    cost_per_month: [Cost a month, $price, $_unit]
    net_per_month: [Net a month, +$price, $_unit]
    probability_of_wider_carry: [Chance of wider carry, .0%, at first notice]
    waiting_paid_years: [Waiting paid in, d, earlier years]
    waiting_years: [Out of, d, earlier years]
    message: [Note]

risk_track_record:
  name: Risk record
  title: The record of these ranges for $months
  caption: >
    Out of sample. Skill is the fraction of a baseline's error that the model removes, with a 90%
    interval. The seasonal baseline is earlier years' moves, and ewma is recent volatility.
  columns:
    horizon: [Horizon]
    baseline: [Baseline]
    coverage_80: [Inside 10-90, .0%]
    coverage_90: [Inside 5-95, .0%]
