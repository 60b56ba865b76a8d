past_years:
  name: Past years
  title: Past years, by days to expiry
  caption: Up to ten earlier years.
  columns: &year {category: [Year]}
  chart:
    encoding:
      x: {field: days_to_expiry, scale: {reverse: true, nice: false}}
      y: value
      detail: pair
      color: {field: category, scale: {domain: [This year, Last year, Earlier years], range: [$orange, $blue, $grey]}}
    layer:
      - {mark: {type: line, strokeWidth: 1, opacity: 0.6}, transform: [filter: datum.category == 'Earlier years']}
      - {mark: line, transform: [filter: datum.category == 'Last year']}
      - {mark: {type: line, strokeWidth: 3}, transform: [filter: datum.category == 'This year']}

spread_against_stocks:
  name: Against stocks
  title: The spread against US stocks/use
  caption: Each contract year at about $days_to_expiry days to expiry.
  columns: *year
  chart:
    encoding: {x: {field: us_ratio, scale: {padding: 30}}, y: {title: $price_title}}
    layer:
      - {mark: {type: point, size: 90}, encoding: {y: value, color: {field: category, scale: $year_scale}}}
      - {mark: {type: text, align: left, dx: 7}, encoding: {y: _label_y, text: _year}}

report_day_moves:
  name: Report days
  title: Report-day moves against the US revision
  caption: A dot per WASDE report, except those that switched the spread's crop year.
  columns: *year
  chart:
    layer: [{mark: point, encoding: {x: ratio_revision, y: move, color: {field: category, scale: $year_scale}}}]

waterfall:
  name: Why this number
  title: Why the model puts $pair here
  caption: "SHAP values: each bar is one feature's part, and they add up to the median."
  columns: {feature_value: [Its value, ",.2f"], level: [Running total, $price, $price_unit]}
  chart:
    height: {step: 24}
    encoding: {x: {field: level, title: $price_title, scale: {zero: false, padding: 40}}, y: feature}
    layer:
      - {mark: {type: text, align: left, dx: 9}, encoding: {x: _right, text: effect}}
      - mark: bar
        transform: [filter: datum._kind != 'Level']
        encoding:
          x2: _start
          color: &step_color {field: _kind, scale: {domain: [Raises, Lowers, Level], range: [$orange, $blue, $grey]}}
      - {mark: {type: point, shape: diamond, size: 130}, transform: [filter: datum._kind == 'Level'], encoding: {color: *step_color}}

last_report_effects:
  name: Last report
  title: What the last WASDE changed
  caption: The effect on the median of revisions, and of May's switch of crop year.
  columns:
    prior_ratio: [Before, .2%]
    ratio: [After, .2%]
    revision_effect: [Revision, +$price, $price_unit]
    switch_effect: [Switch, +$price, $price_unit]

closest_years:
  name: Closest years
  title: The years that looked most like this one
  caption: By their main stocks/use ratios at the same days to expiry.
  columns: {distance: [Distance, .2f, standard deviations], final_value: [Last settle, $price, $price_unit]}

track_record:
  name: Track record
  caption: >
    Skill is the fraction of the seasonal range's error that a model removes. Low and high bound a
    90% interval, from resampling whole years.

yearly_skill:
  name: Scorecard
  title: Skill, year by year
  caption: Expired contract years. Below 0 is worse than the seasonal range.
  columns: {median_error: [Median's mean error, $price, $price_unit]}
  chart:
    height: {step: 30}
    encoding: {x: {field: contract_year, type: ordinal, axis: {labelAngle: 0, labelOverlap: true}}, y: model}
    layer:
      - mark: {type: rect, opacity: 0.8}
        encoding:
          color: {field: skill, legend: null, scale: {domain: [1, 0, -1], range: $diverging_colors, interpolate: rgb, clamp: true}}
      - {mark: {type: text, fontSize: {expr: "min(11, bandwidth('x') / 2.6)"}}, encoding: {text: skill}}
