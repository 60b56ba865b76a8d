{{ config(materialized='view') }}

with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

members as (
    select * from {{ ref('int_panel_frequencies') }}
),

prices as (
    select * from {{ ref('prices') }}
),

prices_with_periods as not materialized (
    select
        members.study,
        members.series,
        members.frequency,
        prices.date,
        prices.value,
        {{ get_period_index('prices.date', 'members.frequency') }} as period,
        coalesce({{ get_period_index('studies.start_date', 'members.frequency') }}, 0)
            as requested_start_period
    from members
    inner join studies on members.study = studies.study
    inner join prices on members.series = prices.series
    -- Read 10 periods before the start, so that a missing first period can be interpolated.
    where period >= requested_start_period - 10
        and prices.date <= coalesce(studies.end_date, prices.date)
)

select
    study,
    series,
    period,
    period < requested_start_period as is_before_start,
    value
from prices_with_periods
where frequency = 'weekday' and isodow(date) <= 5

union all

select
    study,
    series,
    period,
    period < requested_start_period as is_before_start,
    avg(value order by date) as value
from prices_with_periods
where frequency != 'weekday'
group by all
