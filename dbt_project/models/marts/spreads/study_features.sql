with studies as (
    select * from {{ ref('int_spread_studies') }}
),

commodities as (
    select * from {{ ref('stg_commodities') }}
),

breaks as (
    select * from {{ ref('series_breaks') }}
),

reported_ratios as (
    select
        commodity,
        region,
        min(report_date) as first_report_date
    from {{ ref('stock_to_usage') }}
    where ratio is not null
    group by commodity, region
),

requested_ratios as (
    select distinct
        studies.study,
        studies.end_date,
        fundamental.commodity,
        regions.region,
        fundamental.commodity = studies.wasde_commodity as is_study_commodity
    from studies
    cross join unnest(studies.fundamentals || [studies.wasde_commodity]) as fundamental (commodity)
    cross join unnest(studies.regions || ['United States']) as regions (region)
    where studies.wasde_commodity is not null
),

-- The balance sheet of a class replaces the US total, if the ingested reports have it.
classes as (
    select
        studies.study,
        studies.wasde_class
    from studies
    inner join reported_ratios on studies.wasde_class = reported_ratios.commodity
    where reported_ratios.region = 'United States'
        and studies.end_date >= reported_ratios.first_report_date
),

ratios as (
    select distinct
        requested_ratios.study,
        requested_ratios.commodity,
        coalesce(reported_ratios.region, requested_ratios.region) as region_name,
        reported_ratios.first_report_date,
        requested_ratios.is_study_commodity,
        region_name = 'United States' as is_us
    from requested_ratios
    left join reported_ratios
        on
            requested_ratios.commodity = reported_ratios.commodity
            and lower(requested_ratios.region) = lower(reported_ratios.region)
            and requested_ratios.end_date >= reported_ratios.first_report_date
),

features as (
    select
        ratios.study,
        ratios.commodity || '_' || regexp_replace(lower(ratios.region_name), '\W+', '_', 'g')
            as feature,
        concat_ws(
            ' ',
            if(ratios.is_us, 'US', ratios.region_name),
            coalesce(
                replace(regexp_replace(classes.wasde_class, '^([a-z]+)_(.+)', '\2 \1'), '_', ' '),
                replace(replace(ratios.commodity, 'soybeans', 'soybean'), '_', ' ')
            ),
            'stocks/use'
        ) as label,
        'ratio' as kind,
        ratios.commodity,
        ratios.region_name as region,
        classes.wasde_class,
        ratios.first_report_date,
        breaks.report_date as break_date,
        ratios.is_study_commodity and ratios.is_us as is_always_kept,
        ratios.is_us
        or (ratios.is_study_commodity and ratios.region_name = 'World Less China') as is_core
    from ratios
    left join classes on ratios.study = classes.study and ratios.is_study_commodity and ratios.is_us
    left join breaks on ratios.commodity = breaks.commodity and ratios.region_name = breaks.region
    union all by name
    select
        study,
        'days_to_expiry' as feature,
        'Days to expiry' as label,
        'time' as kind,
        true as is_always_kept,
        true as is_core
    from studies
    union all by name
    select distinct
        study,
        'series:' || unnest(series) as feature,
        unnest(series) as label,
        'series' as kind,
        false as is_always_kept,
        false as is_core
    from studies
)

select
    features.study,
    features.feature,
    features.label,
    features.kind,
    features.commodity,
    features.region,
    commodities.bushels_per_tonne,
    features.first_report_date,
    features.break_date,
    features.kind != 'series' as is_fundamental,
    features.is_core,
    features.is_always_kept,
    list_contains(studies.main_features, features.feature) as is_pinned,
    features.wasde_class
from features
inner join studies on features.study = studies.study
left join commodities on features.commodity = commodities.commodity
order by features.study, features.feature
