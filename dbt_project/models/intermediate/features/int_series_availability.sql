with vintages as (
    select * from {{ ref('int_series_vintages') }}
),

periods as (
    select * from {{ ref('int_series_periods') }}
),

confirmations as (
    select * from {{ ref('int_series_confirmations') }}
),

-- The time of day of a release or a download is unknown, so its values count from the next day.
dated_vintages as (
    select
        vintages.series,
        vintages.date,
        vintages.value,
        vintages.vintage_index,
        periods.period_days,
        case
            when vintages.kind in ('release', 'revision')
                then greatest(vintages.known_date, vintages.date) + 1
            -- A download that is later than this fills a gap in the history instead.
            when
                vintages.kind = 'update'
                and vintages.known_date <= periods.estimated_release_date + periods.period_days + 7
                then greatest(vintages.known_date + 1, periods.estimated_release_date)
            else periods.estimated_release_date
        end as earliest_date
    from vintages
    inner join periods using (series, date)
    -- Such a value is accepted only together with a newer one, which supersedes it.
    anti join confirmations using (series, date)
),

available_vintages as (
    select
        series,
        date as observation_date,
        max(earliest_date) over by_vintage as available_date,
        first(earliest_date) over by_vintage + 2 * period_days + 7 as expiry_date,
        value,
        vintage_index
    from dated_vintages
    window by_vintage as (partition by series, date order by vintage_index)
)

select
    series,
    observation_date,
    available_date,
    expiry_date,
    value
from available_vintages
where available_date <= expiry_date
-- A row is dropped if a newer observation or vintage is available by its available_date.
qualify
    available_date < min(available_date) over (
        partition by series order by observation_date, vintage_index
        rows between 1 following and unbounded following
    ) is not false
