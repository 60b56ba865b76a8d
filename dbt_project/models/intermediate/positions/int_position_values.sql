-- Longer than any run of weekends and holidays that delays a release.
{% set max_search_days = 14 %}

with prices as (
    select * from {{ ref('prices') }}
),

commodities as (
    select * from {{ ref('stg_commodities') }}
),

holidays as (
    select * from {{ ref('stg_holidays') }}
),

delays as (
    select * from {{ ref('cftc_release_delays') }}
),

position_values as (
    select
        prices.series,
        commodities.commodity,
        commodities.exchange,
        prices.series like 'cftc/%/combined/%' as includes_options,
        split_part(prices.series, '/', -1) as measure,
        prices.date,
        prices.value
    from prices
    inner join commodities on split_part(prices.series, '/', 2) = commodities.commodity
    where prices.series like 'cftc/%/%'
),

reports as (
    select distinct
        exchange,
        date,
        date_trunc('week', date)::date as monday
    from position_values
),

offsets as (
    select unnest(generate_series(1, {{ max_search_days }}))::integer as days
),

-- CFTC releases a report on the third federal business day after its date, and not before Friday.
scheduled_releases as (
    select
        reports.exchange,
        reports.date,
        reports.monday,
        min(reports.date + offsets.days, 3)[3] as third_business_date,
        min(reports.date + offsets.days) filter (reports.date + offsets.days >= reports.monday + 4)
            as first_date_from_friday
    from reports
    cross join offsets
    anti join holidays
        on holidays.calendar = 'US government' and reports.date + offsets.days = holidays.date
    where isodow(reports.date + offsets.days) <= 5
    group by reports.exchange, reports.date, reports.monday
),

releases as (
    select
        scheduled.exchange,
        scheduled.date,
        coalesce(
            delays.release_date,
            greatest(scheduled.third_business_date, scheduled.first_date_from_friday)
        ) as release_date
    from scheduled_releases as scheduled
    left join delays on scheduled.monday between date_trunc('week', delays.first_date)
        and delays.last_date
),

-- The release, at 15:30 New York time, follows that day's settlement.
available_releases as (
    select
        releases.exchange,
        releases.date,
        releases.release_date,
        min(releases.release_date + offsets.days) as available_date
    from releases
    cross join offsets
    anti join holidays
        on releases.exchange = holidays.calendar
            and releases.release_date + offsets.days = holidays.date
    where isodow(releases.release_date + offsets.days) <= 5
    group by releases.exchange, releases.date, releases.release_date
)

select
    position_values.series,
    position_values.commodity,
    position_values.includes_options,
    position_values.measure,
    position_values.date,
    available_releases.release_date,
    available_releases.available_date,
    position_values.value
from position_values
inner join available_releases using (exchange, date)
