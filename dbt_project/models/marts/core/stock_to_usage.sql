{% set wheat_bushels_per_tonne = 36.7437 %}

with wasde as (
    select * from {{ ref('int_wasde') }}
),

breaks as (
    select
        commodity,
        region,
        report_date as break_date,
        reason
    from {{ ref('series_breaks') }}
),

reported_regions as (
    select
        report_date,
        commodity,
        region,
        market_year,
        -- Cotton is reported in millions of 480-pound bales, and the US wheat classes in bushels.
        case
            when commodity = 'cotton' then 480 * 0.45359237 / 1000
            when scope = 'us' then 1 / {{ wheat_bushels_per_tonne }}
            else 1
        end as tons_per_unit,
        max(value) filter (attribute = 'ending_stocks') * tons_per_unit as ending_stocks,
        max(value) filter (attribute = 'domestic_total') * tons_per_unit as domestic_total,
        max(value) filter (attribute = 'exports') * tons_per_unit as exports,
        max(source_file) as source_file
    from wasde
    where scope = 'world' or starts_with(commodity, 'wheat_')
    group by scope, report_date, commodity, region, market_year
),

world_less_china as (
    select
        reported.report_date,
        reported.commodity,
        'World Less China' as region,
        reported.market_year,
        sum(if(reported.region = 'World', ending_stocks, -ending_stocks)) as ending_stocks,
        sum(if(reported.region = 'World', domestic_total, -domestic_total)) as domestic_total,
        max(source_file) as source_file
    from reported_regions as reported
    where reported.region in ('World', 'China', 'World Less China')
        and ending_stocks + domestic_total is not null
    group by reported.report_date, reported.commodity, reported.market_year
    having list_sort(list(reported.region)) = ['China', 'World']
),

regions as (
    select * from reported_regions
    union all by name
    select * from world_less_china
),

ratios as (
    select
        *,
        round(ending_stocks, 9) as ending_stocks_mmt,
        -- World exports equal world imports, so they do not count as use.
        round(domestic_total + if(region in ('World', 'World Less China'), 0, exports), 9)
            as total_use_mmt,
        ending_stocks_mmt / nullif(total_use_mmt, 0) as ratio
    from regions
    where ending_stocks_mmt is not null and total_use_mmt is not null
),

ratios_and_breaks as (
    select
        ratios.*,
        breaks.break_date,
        breaks.reason
    from ratios
    left join breaks using (commodity, region)
)

select
    report_date,
    commodity,
    region,
    market_year,
    ending_stocks_mmt,
    total_use_mmt,
    ratio,
    source_file,
    lag(report_date) over by_report as prior_report_date,
    round(ending_stocks_mmt - lag(ending_stocks_mmt) over by_report, 8)
        as ending_stocks_revision_mmt,
    ratio - lag(ratio) over by_report as ratio_revision,
    case when break_date between prior_report_date + 1 and report_date then reason end
        as break_reason
from ratios_and_breaks
window by_report as (partition by commodity, region, market_year order by report_date)
order by commodity, region, report_date, market_year
