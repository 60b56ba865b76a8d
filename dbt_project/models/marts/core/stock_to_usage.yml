models:
  - name: stock_to_usage
    description: "What were stocks, use and their ratio in each WASDE report? A row per report, commodity, region and marketing year in the world tables and the table of US wheat by class."
    data_tests:
      - unique_key: {arguments: {columns: [report_date, commodity, region, market_year]}}
      - expression_is_true:
          name: stock_to_usage_rows_are_consistent
          arguments:
            expression: >
              if(total_use_mmt = 0, ratio is null, isfinite(ratio))
              and if(prior_report_date is null, ratio_revision is null, prior_report_date < report_date)
    columns:
      - {name: report_date, data_type: date, description: "The report's release day."}
      - {name: commodity, data_type: varchar, description: "corn, soybeans, wheat, soybean_meal, soybean_oil, coarse_grain, rice, cotton, or a US wheat class such as wheat_hard_red_winter."}
      - {name: region, data_type: varchar, description: "USDA's name for the region. Where USDA does not report World Less China, it is World minus China."}
      - {name: market_year, data_type: integer, description: "The marketing year's first calendar year: 2024 for 2024/25."}
      - {name: ending_stocks_mmt, data_type: double, description: "Ending stocks, in million metric tons."}
      - {name: total_use_mmt, data_type: double, description: "Domestic use plus exports, in million metric tons. Domestic use alone for World and World Less China."}
      - {name: ratio, data_type: double, description: "Ending stocks over total use, as a fraction. Null where use is zero."}
      - {name: source_file, data_type: varchar, description: "The ingested file that the row comes from."}
      - {name: prior_report_date, data_type: date, description: "The latest earlier report with this commodity, region and marketing year. NULL for a first estimate."}
      - {name: ending_stocks_revision_mmt, data_type: double, description: "ending_stocks_mmt minus its value on prior_report_date."}
      - {name: ratio_revision, data_type: double, description: "ratio minus its value on prior_report_date, as a fraction."}
      - {name: break_reason, data_type: varchar, description: "The cause, if this revision is a structural break in the region's ratio. Otherwise NULL."}

unit_tests:
  - name: stock_to_usage_counts_exports_as_use_except_for_world
    description: The input has no World Less China row, so the model derives it.
    model: stock_to_usage
    given:
      - {input: ref('series_breaks'), rows: []}
      - input: ref('int_wasde')
        format: sql
        rows: |
          select date '2030-03-12' as report_date, 'world' as scope, 'corn' as commodity, region,
              2029 as market_year, 'file' as source_file, unnest(quantities)::double as value,
              unnest(['ending_stocks', 'domestic_total', 'exports']) as attribute
          from (values ('World', [300, 1000, 150]), ('China', [200, 200, 50])) as t (region, quantities)
    expect:
      format: csv
      rows: |
        region,total_use_mmt,ratio
        World,1000,0.3
        China,250,0.8
        World Less China,800,0.125

  - name: stock_to_usage_converts_bales_and_bushels_to_tonnes
    description: A bale has 480 pounds, and a tonne of wheat 36.7437 bushels.
    model: stock_to_usage
    given:
      - {input: ref('series_breaks'), rows: []}
      - input: ref('int_wasde')
        format: sql
        rows: |
          select date '2030-03-12' as report_date, scope, commodity, 'United States' as region,
              2029 as market_year, 'file' as source_file, unnest(quantities)::double as value,
              unnest(['ending_stocks', 'domestic_total', 'exports']) as attribute
          from (values
              ('world', 'cotton', [5, 2, 8]),
              ('us', 'wheat_hard_red_winter', [367.437, 367.437, 367.437]),
              ('us', 'wheat', [800, 1000, 1000])
          ) as t (scope, commodity, quantities)
    expect:
      format: csv
      rows: |
        commodity,ending_stocks_mmt,ratio
        cotton,1.088621688,0.5
        wheat_hard_red_winter,10,0.5

  - name: stock_to_usage_computes_revisions_within_market_year
    description: May revises 2029 from 200 to 300. Its first estimate of 2030 is not a revision.
    model: stock_to_usage
    given:
      - {input: ref('series_breaks'), rows: []}
      - input: ref('int_wasde')
        format: sql
        rows: |
          select report_date::date as report_date, 'world' as scope, 'corn' as commodity,
              'China' as region, market_year, 'file' as source_file,
              unnest([ending_stocks, 400, 0])::double as value,
              unnest(['ending_stocks', 'domestic_total', 'exports']) as attribute
          from (
              values ('2030-04-09', 2029, 200), ('2030-05-10', 2029, 300), ('2030-05-10', 2030, 100)
          ) as t (report_date, market_year, ending_stocks)
    expect:
      format: csv
      rows: |
        report_date,market_year,prior_report_date,ending_stocks_revision_mmt,ratio_revision
        2030-04-09,2029,,,
        2030-05-10,2029,2030-04-09,100,0.25
        2030-05-10,2030,,,
