{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

with last_settles as (
    select * from {{ ref('int_last_settles') }}
),

spreads as not materialized (
    select * from {{ ref('int_spread_prices') }}
),

pairs as (
    select * from {{ ref('int_spread_contracts') }}
),

structures as (
    select * from {{ ref('stg_structures') }}
),

reports as (
    select * from {{ ref('int_wasde_report_dates') }}
),

-- A report that is newer than the last settle repeats that settle.
repeated_settles as (
    select
        last_settles.study,
        spreads.commodity,
        spreads.spread,
        spreads.contract_year,
        spreads.is_structure,
        spreads.date as settle_date,
        reports.report_date as date
    from last_settles
    inner join spreads
        on last_settles.commodity = spreads.commodity and last_settles.date = spreads.date
    inner join reports on last_settles.commodity = reports.commodity
    where reports.report_date between last_settles.date + 1 and last_settles.end_date
),

settles as (
    select
        last_settles.study,
        spreads.commodity,
        spreads.spread,
        spreads.contract_year,
        spreads.is_structure,
        spreads.date as settle_date,
        spreads.date
    from spreads
    inner join last_settles on spreads.commodity = last_settles.commodity
    where spreads.date <= last_settles.date
    union all
    select * from repeated_settles
),

changed_settles as (
    select * from settles
    where {{ get_watermark_condition() }}
),

quotes as (
    select
        settles.* exclude (spread),
        coalesce(structures.spread, settles.spread) as spread,
        settles.spread as commodity_spread
    from changed_settles as settles
    left join structures
        on settles.study = structures.study and settles.spread = structures.commodity_spread
    where not settles.is_structure or structures.study is not null
)

select
    quotes.study,
    quotes.commodity,
    quotes.spread,
    quotes.commodity_spread,
    quotes.contract_year,
    quotes.date,
    quotes.settle_date,
    (pairs.last_trade_date - quotes.date)::integer as days_to_expiry,
    pairs.first_notice_date,
    coalesce(quotes.date < pairs.first_notice_date, true) as is_before_first_notice,
    reports.report_date,
    case
        when reports.report_date is not null
            then {{ effective_market_year('pairs.market_year', 'reports.newest_market_year') }}
    end as market_year,
    pairs.market_year > reports.newest_market_year as is_proxy_year
from quotes
inner join pairs
    on
        quotes.commodity = pairs.commodity
        and quotes.commodity_spread = pairs.spread
        and quotes.contract_year = pairs.contract_year
asof left join reports
    on quotes.commodity = reports.commodity and quotes.date >= reports.report_date
where quotes.date <= pairs.last_trade_date
