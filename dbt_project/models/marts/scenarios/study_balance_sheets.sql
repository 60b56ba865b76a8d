with features as (
    select * from {{ ref('study_features') }}
    where kind = 'ratio'
),

studies as (
    select * from {{ ref('int_spread_studies') }}
),

ratios as (
    select * from {{ ref('stock_to_usage') }}
),

us_lines as (
    select
        *,
        case attribute
            when 'area_planted' then 'planted'
            when 'area_harvested' then 'harvested'
            when 'feed_and_residual' then 'feed'
            when 'crushings' then 'crush'
            when 'exports_total' then 'exports'
            else attribute
        end as line
    from {{ ref('balance_sheets') }}
    where region = 'United States' and not contains(attribute, 'price')
),

us_tables as (
    select
        report_date,
        commodity,
        market_year,
        lower(max(unit) filter (line = 'ending_stocks')) as usda_unit,
        lower(max(unit) filter (line = 'yield')) || ' per acre' as yield_unit,
        list({ 'line': line, 'value': value } order by line) as us_lines
    from us_lines
    group by report_date, commodity, market_year
    having count(*) filter (line in ('ending_stocks', 'use_total')) = 2
),

weight_units (usda_unit, unit, million_pounds) as (
    values
        ('million 480 pound bales', 'million bales', 480),
        ('thousand short tons', 'thousand short tons', 2),
        ('million pounds', 'million pounds', 1)
),

commodity_units as (
    select
        us_tables.commodity,
        max(weight_units.unit) as unit,
        max(1000 / 0.45359237 / weight_units.million_pounds) as units_per_mmt
    from us_tables
    inner join weight_units using (usda_unit)
    group by us_tables.commodity
),

study_commodities as (
    select distinct
        features.study,
        commodity,
        features.bushels_per_tonne,
        max(commodity) filter (features.is_always_kept) over (partition by features.study)
            as study_commodity,
        if(features.bushels_per_tonne is null, commodity_units.unit, 'million bushels') as unit,
        coalesce(features.bushels_per_tonne, commodity_units.units_per_mmt) as units_per_mmt
    from features
    left join commodity_units using (commodity)
),

-- A class's sheet replaces the US total, as in int_study_ratios.
sheets as (
    select
        study_commodities.*,
        ratios.report_date,
        ratios.region,
        ratios.market_year,
        if(class_ratios.ratio is null, ratios, class_ratios) as source,  -- noqa: RF02
        if(features.wasde_class is null or class_ratios.ratio is not null, features.feature, null)
            as feature
    from study_commodities
    inner join studies on study_commodities.study = studies.study
    inner join ratios on study_commodities.commodity = ratios.commodity
    left join features
        on study_commodities.study = features.study
            and ratios.commodity = features.commodity
            and ratios.region = features.region
    asof left join ratios as class_ratios
        on features.wasde_class = class_ratios.commodity
            and ratios.report_date = class_ratios.report_date
            and ratios.market_year >= class_ratios.market_year
    where ratios.ratio is not null and ratios.report_date <= studies.end_date
)

select
    sheets.study,
    sheets.report_date,
    sheets.commodity,
    sheets.region,
    sheets.market_year,
    concat_ws(
        ' ',
        if(sheets.region = 'United States', 'US', sheets.region),
        replace(regexp_replace(sheets.source.commodity, '^wheat_(.+)', '\1 wheat'), '_', ' '),
        format('{}/{:02}', sheets.market_year, (sheets.market_year + 1) % 100),
        if(
            sheets.source.market_year = sheets.market_year, null,
            format('(on the figures of crop year {})', sheets.source.market_year)
        )
    ) as name,
    sheets.source.ending_stocks_mmt,
    sheets.source.total_use_mmt,
    sheets.source.ratio,
    sheets.feature,
    sheets.study_commodity,
    sheets.bushels_per_tonne,
    sheets.unit,
    sheets.units_per_mmt,
    us_tables.yield_unit,
    us_tables.us_lines
from sheets
left join us_tables
    on sheets.report_date = us_tables.report_date
        and sheets.source.commodity = us_tables.commodity
        and sheets.source.market_year = us_tables.market_year
        and if(sheets.unit is null, null, sheets.region) = 'United States'
order by sheets.study, sheets.report_date, sheets.commodity, sheets.market_year, sheets.region
