driver_tests:
  name: Driver tests
  title: Do the study's series improve the outlook?
  caption: Walk-forward skill with and without each series, and a 90% interval for the gain.
  columns:
    verdict: [Verdict]
    gain: [Gain, +.3f]
    gain_low: ["Gain, low", +.3f]
    gain_high: ["Gain, high", +.3f]
    skill_with: [Skill with, .3f]
    skill_without: [Skill without, .3f]

# The name, axis title and sample of each importance method.
importance_methods:
  mda: [by shuffling (MDA), Rise in held-out log loss, Out of sample]
  sfi: [alone (SFI), Fall in held-out log loss, Out of sample]
  cfi: [by cluster (CFI), Rise in held-out log loss, Out of sample]
  mdi: [by impurity (MDI), Fraction of impurity decrease, In sample]
  shap: [by SHAP, Mean effect on a probability, In sample]
  pca: [by variance (PCA), Variance-weighted loading, In sample]

feature_importance:
  name: Importance $acronym
  title: Importance $method_name
  caption: $sample. Weighted tau $tau.$clusters
  columns: {importance: [$axis_title, .3f], std_error: [Standard error, .3f], rank: [Rank, d]}
  chart:
    height: {step: 19}
    encoding: {x: {field: importance, title: $axis_title, scale: {zero: true}, axis: {tickCount: 3}}, y: feature}
    layer:
      - {mark: {type: bar, color: $blue}}
      - {mark: {type: rule, color: currentColor}, encoding: {x: _low, x2: _high}}

fingerprint:
  name: $title
  caption: How far the forest's spread for $months moves with the main features, on an average day.
  columns: {category: [Effect], size: [Mean absolute effect, $price, $price_unit], other_feature: [Other feature]}
  chart:
    height: {step: 32}
    layer:
      - mark: bar
        transform: [{calculate: "datum.feature + (datum.other_feature ? '\\n× ' + datum.other_feature : '')", as: _label}]
        encoding:
          x: {field: size, scale: {zero: true}}
          y: {field: _label, axis: {labelExpr: "split(datum.label, '\\n')", labelOffset: -4}}
          color: category

shap_values:
  name: SHAP values
  title: Which way each feature pushes $months
  caption: SHAP values, a dot per day. Blue dots on the right mean that low values raise the spread.
  columns: {feature_value: [Its value, .3f], feature_quantile: [Feature's percentile, .0%]}
  chart:
    height: {step: 44}
    layer:
      - mark: {type: point, size: 16, opacity: 0.7}
        encoding:
          x: effect
          y: {field: feature, scale: {paddingInner: 0.35}}
          yOffset: _jitter
          color:
            field: feature_quantile
            scale: {domain: [0, 0.5, 1], range: [$blue, "#b9b9b9", $orange], interpolate: rgb}
            legend: {format: .0%, values: [0, 0.5, 1], gradientLength: 120}

dependence_curves:
  name: Curves
  title: $title
  caption: The forest's spread for $months as this feature changes.
  columns: {feature_value: $column, linear_fit: [Straight line, $price, $price_unit]}
  chart:
    height: 180
    encoding:
      x: feature_value
      y: {title: $price_title, scale: {domain: $domain}}
      color: {scale: {domain: [Forest, Straight line], range: [$blue, $grey]}}
    layer:
      - {mark: {type: line, strokeDash: [4, 3]}, encoding: {y: linear_fit, color: {datum: Straight line}}}
      - {mark: line, encoding: {y: prediction, color: {datum: Forest}}}

pair_prediction: &pair
  name: Pair predictions
  title: $x_title and $y_title
  caption: The forest's spread for $months as both change.
  columns: {feature_value: $x_column, other_feature_value: $y_column, interaction: [Interaction, +$price, $price_unit]}
  chart:
    encoding: &cells
      x: {field: _lower, title: $x_title, axis: {format: $x_format, grid: false}, scale: {nice: false}}
      x2: _upper
      y: {field: _other_lower, title: $y_title, axis: {format: $y_format, grid: false}, scale: {nice: false}}
      y2: _other_upper
    layer: [{mark: rect, encoding: {color: {field: prediction, scale: {scheme: viridis}}}}]

pair_interaction:
  <<: *pair
  name: Pair interactions
  caption: What the pair adds to the two curves alone.
  chart:
    encoding: *cells
    layer: [{mark: rect, encoding: {color: {field: interaction, scale: {domainMid: 0, range: $diverging_colors, interpolate: rgb}}}}]
