# The figures of bands and deciles, which several pages share.
board_bands:
  name: Board bands
  title: The market against its band
  caption: For a calendar spread, left is more carry.
  chart: &band_bars
    height: {step: $bar_step}
    encoding: {x: {title: $price_title, scale: {zero: false}}, y: $row_field, color: {scale: $band_scale}}
    layer:
      - {mark: {type: bar, size: 16}, encoding: {x: p10, x2: p90, color: {datum: 10-90 band}}}
      - {mark: {type: bar, size: 16}, encoding: {x: p25, x2: p75, color: {datum: 25-75 band}}}
      - {mark: {type: tick, size: 20, thickness: 3, opacity: 1}, encoding: {x: p50, color: {datum: Median}}}
      - {mark: {type: point, shape: diamond, size: 130, opacity: 1}, encoding: {x: value, color: {datum: Market}}}

scenario_band:
  name: Scenario band
  title: The band of $pair
  caption: >
    The Board's band, then the one from balance sheets and days to expiry alone. The market is the
    settle of $settle_date.
  chart: *band_bars

band_history: &band_history
  name: Bands
  title: $pair against the out-of-sample band
  caption: "Model: $model_label, fitted on earlier years only."
  chart:
    encoding: {x: date, y: {title: $price_title}, color: {scale: $band_scale}, detail: pair}
    layer:
      - {mark: area, encoding: {y: p10, y2: p90, color: {datum: 10-90 band}}}
      - {mark: area, encoding: {y: p25, y2: p75, color: {datum: 25-75 band}}}
      - {mark: line, encoding: {y: p50, color: {datum: Median}}}
      - {mark: line, encoding: {y: value, color: {datum: Market}}}

all_band_history:
  <<: *band_history
  name: Bands, all years
  title: Every contract year against the out-of-sample band

decile_bars:
  name: $figure_name
  title: Which tenth of its history the spread belongs in
  caption: $caption
  columns: {decile_range: [Decile, "", $price_unit]}
  chart:
    height: 220
    layer:
      - mark: bar
        encoding:
          x: {field: decile_range, axis: {labelAngle: -40}}
          xOffset: {field: category, sort: $categories}
          y: {field: probability, scale: {zero: true}}
          color: {field: category, scale: {domain: $categories, range: [$grey, $blue]}}
