with pairs as (
    select * from {{ ref('int_contract_pairs') }}
),

rates as (
    select * from {{ ref('int_storage_rates') }}
),

announcements as (
    select distinct
        commodity,
        announcement_date
    from rates
),

schedules as (
    select
        announcements.commodity,
        announcements.announcement_date,
        rates.rate_per_day,
        rates.start_date,
        lead(rates.start_date, 1, date '9999-12-31') over (
            partition by announcements.commodity, announcements.announcement_date
            order by rates.start_date
        ) as next_start_date
    from announcements
    inner join rates on announcements.commodity = rates.commodity
    where rates.announcement_date <= announcements.announcement_date
),

charges as (
    select
        pairs.commodity,
        pairs.spread,
        pairs.contract_year,
        schedules.announcement_date,
        schedules.start_date,
        schedules.rate_per_day,
        pairs.storage_end_date - pairs.storage_start_date as total_day_count,
        least(pairs.storage_end_date, schedules.next_start_date)
        - greatest(pairs.storage_start_date, schedules.start_date) as day_count
    from pairs
    inner join schedules on pairs.commodity = schedules.commodity
    where day_count > 0
)

select
    commodity,
    spread,
    contract_year,
    announcement_date,
    case
        when sum(day_count) filter (where rate_per_day is not null) = min(total_day_count)
            then sum(rate_per_day * day_count order by start_date)
    end as storage_cost
from charges
group by commodity, spread, contract_year, announcement_date
