vintages:
  name: Vintages
  title: $region $commodity_label stocks/use, report by report
  caption: A line per crop year, from its first estimate to its last.$breaks
  chart:
    encoding: {x: report_date}
    layer:
      - {mark: line, encoding: {y: ratio, detail: crop_year, color: {field: _parity, type: nominal, legend: null}}}
      - &break
        mark: {type: rule, color: $grey, strokeDash: [4, 3], tooltip: null}
        transform: [filter: isValid(datum._break_reason), {aggregate: [], groupby: [report_date]}]

revisions:
  name: Revisions
  title: What each report revised
  caption: The newest crop year's stocks/use, less the report before.$breaks
  chart:
    encoding: {x: report_date}
    layer: [{mark: {type: bar, color: $blue, size: 2}, encoding: {y: {field: ratio_revision, stack: null}}}, *break]

world_ratios:
  name: World and China
  title: World $commodity_label stocks/use, with and without China
  caption: Each report's newest crop year.$breaks
  chart:
    height: 400
    encoding: {x: report_date}
    layer: [{mark: line, encoding: {y: ratio, color: region}}, *break]

us_balance_sheet:
  name: US balance sheet
  title: The US $commodity_label table in the last report
  caption: Revised lines first.
  columns: {prior_value: [Before, ",g"], current_value: [Now, ",g"], revision: [Revision, "+,g"]}

crop_year_line:
  name: Crop year line
  title: "US $commodity_label $year: $line"
  caption: USDA's estimate in each report.
  columns: {amount: $column}
  chart:
    height: 200
    layer: [{mark: {type: line, color: $blue, interpolate: step-after, point: {color: $blue}}, encoding: {x: report_date, y: amount}}]

crop_year_table:
  name: Crop year
  title: US $commodity_label $year, report by report
  caption: Every line of USDA's US table, in its own units.
  columns: $columns

coverage:
  name: Coverage
  title: What is loaded
  caption: By commodity and series.
  columns: {label: [Label]}

source_files:
  name: Files
  title: The files it came from
  caption: Newest first, for all studies.

data_issues:
  name: Issues
  title: What was left out, filled, restated or not run
  caption: The gravest first.
  columns: {severity: [Severity], study: [Study], issue_subject: [Concerns]}

rejected_prices:
  name: Rejected prices
  caption: No result uses them. price_overrides in studies.yml confirms or corrects one.
  columns:
    label: [Label]
    rejected_value: [Value, ",g"]
    expected_value: [Expected, ",g"]
    reason_code: [Reason]
    source_file: [File]
    source_row: [Row, d]
