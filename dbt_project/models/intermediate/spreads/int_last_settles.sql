with spreads as (
    select * from {{ ref('int_spread_prices') }}
),

studies as (
    select * from {{ ref('int_spread_studies') }}
),

structures as (
    select * from {{ ref('stg_structures') }}
),

settle_dates as (
    select distinct
        commodity,
        date,
        if(is_structure, spread, null) as commodity_spread
    from spreads
)

select
    settle_dates.commodity,
    studies.study,
    coalesce(studies.end_date, date '9999-12-31') as end_date,
    max(settle_dates.date) as date
from settle_dates
left join studies on settle_dates.commodity = studies.commodity
left join structures
    on studies.study = structures.study
        and settle_dates.commodity_spread = structures.commodity_spread
where
    (studies.study is null or settle_dates.date <= studies.end_date)
    and (settle_dates.commodity_spread is null or structures.study is not null)
group by settle_dates.commodity, studies.study, studies.end_date
