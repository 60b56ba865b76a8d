# Values that any definition can use as $name. The hues are Okabe-Ito's, which are colour-blind safe.
constants:
  blue: &blue "#2b83c6"
  orange: &orange "#e08a00"
  grey: &grey "#8a919c"
  price: .${price_decimals}f
  price_title: Spread ($price_unit)
  diverging_colors: [*blue, "#8a919c1a", "#d55e00"]
  year_scale: {domain: [This year, Earlier years], range: [*orange, *grey]}
  band_colors: &band_colors [*orange, "#1f6fb2", "#2b83c677", "#2b83c633"]
  band_scale: {domain: [Market, Median, 25-75 band, 10-90 band], range: *band_colors}
  cluster_colors: &palette
    [*blue, *orange, "#009e73", "#cc79a7", "#7cc6f2", "#d55e00", "#c9bd2e", *grey, "#7b3fc4",
     "#8c564b", "#7fd65a", "#e6194b", "#1d3fa8", "#ffb3a0", "#0b6b3a", "#f032e6", "#17d0c4",
     "#808000", "#c5b0f5", "#8b0a3c"]

chart_config:
  aria: false
  background: transparent
  view: {stroke: null}
  range: {category: *palette}
  scale: {zero: false}
  # Wider labels would leave a phone's plot no width, and Vega would then reverse its axis.
  axis: {labelLimit: {expr: "min(230, 0.3 * windowSize()[0])"}, labelFontSize: 12, titleFontSize: 12, titlePadding: 8}
  axisDiscrete: {labelOverlap: false, labelFlush: false}
  axisTemporal:
    labelExpr: "timeFormat(datum.value, date(datum.value) > 1 ? '%-d %b' : month(datum.value) > 0 ? '%b %Y' : '%Y')"
    labelFlush: false
    labelSeparation: 14
    tickCount: 8
    grid: false
  axisQuantitative:
    tickCount: 6
    grid: true
    gridColor: {condition: {test: datum.value === 0, value: *grey}, value: "#8a919c33"}
  legend: {orient: top, columns: {expr: "windowSize()[0] < 600 ? 2 : 0"}, labelFontSize: 12, titleFontSize: 12, offset: 8, symbolOpacity: 1, titleLimit: 300}
  text: {fontSize: 11, color: currentColor}
  line: {strokeWidth: 1.8}
  point: {filled: true, size: 60, opacity: 0.9}
