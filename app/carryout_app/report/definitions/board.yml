alerts:
  name: Alerts
  caption: What is new or unusual on this day. The tables below mark these spreads.

board: &board
  name: Board
  title: Spreads with a $band_kind band
  caption: >
    The band comes from $band_inputs. Its record is out of sample: a skill of 0 is no better than
    the seasonal range, and 1 is perfect. A marked row has an alert or is outside its band.$structures
  columns:
    band_position: [Against the band]
    no_band_reason: [Why no band]
    report_date: [WASDE of the band]
    last_report_date: [Last WASDE]
  download_only: [settle_date, report_date, last_report_date]

other_spreads:
  <<: *board
  name: Other spreads
  title: Spreads without a band
  caption: Every other quoted pair, until its near leg's first notice or expiry.$structures

bands_after_report:
  name: Bands after the report
  title: The bands after the WASDE of $market_date
  caption: No settle follows that report, so the market is not compared with these bands.
  columns: {settle_date: [Last settle]}

forward_curves:
  name: Forward curve
  caption: Each listed contract's settle.
  columns:
    category: [Curve]
    contract: [Contract]
    settle: [Settle, $price, $price_unit]
    open_interest: [Open interest, ",d", contracts]
  chart:
    encoding:
      x: {field: contract, axis: {labelAngle: 0, labelOverlap: true, labelSeparation: 6}}
      y: settle
      color: {field: category, scale: {domain: [Latest, Four weeks earlier], range: [$blue, $grey]}}
    layer: [{mark: line}, {mark: point}]

storage_window:
  name: Storage window
  title: Is the storage rate about to change?
  caption: >
    The mean percent of full carry of $_spread, up to $_window_end_date, sets the rate from
    $_effective_date. The mean so far implies $_implied_rate_per_day a day, against
    $_current_rate_per_day now, in $price_unit. The dashed lines are the thresholds. It is an
    estimate: the exchange uses another interest rate.
  columns:
    daily_pct_full_carry: [That day, .0f, "% of full carry"]
    mean_pct_full_carry: [Mean so far, .0f, "% of full carry"]
    decrease_threshold_pct: [Lower threshold, .0f, "% of full carry"]
    increase_threshold_pct: [Upper threshold, .0f, "% of full carry"]
  chart:
    encoding: {y: {title: Of full carry (%)}}
    layer:
      - {mark: &threshold {type: rule, color: $grey, strokeDash: [4, 3]}, encoding: {y: decrease_threshold_pct}}
      - {mark: *threshold, encoding: {y: increase_threshold_pct}}
      - {mark: point, encoding: {x: date, y: daily_pct_full_carry, color: {datum: That day}}}
      - {mark: line, encoding: {x: date, y: mean_pct_full_carry, color: {datum: Mean so far}}}

positions:
  name: Positions
  title: Managed money's net position
  caption: Long minus short contracts in CFTC's last three years of reports, each from the day after its release.
  columns:
    available_date: [Known from]
    net_position: [Net position, ",d", contracts]
    open_interest: [Open interest, ",d", contracts]
  chart:
    layer: [{mark: {type: area, line: true, color: $blue, opacity: 0.4}, encoding: {x: date, y: net_position}}]
