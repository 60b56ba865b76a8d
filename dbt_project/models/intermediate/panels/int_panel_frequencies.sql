with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

members as (
    select
        study,
        unnest(series_names) as series
    from {{ ref('int_panel_sizes') }}
    where rejection_reason is null
),

prices as (
    select * from {{ ref('prices') }}
),

frequencies as (
    select * from {{ ref('frequencies') }}
),

series_dates as (
    select
        members.study,
        members.series,
        list_sort(list(prices.date)) as dates
    from members
    inner join studies on members.study = studies.study
    inner join prices on members.series = prices.series
    where prices.date between coalesce(studies.start_date, prices.date)
        and coalesce(studies.end_date, prices.date)
    group by all
),

date_gaps as (
    select
        study,
        series,
        dates[-1] - dates[1] as span_days,
        list_sort({{ compute_differences('dates') }}) as gaps
    from series_dates
),

-- A series has a frequency if its lower-quartile and median gaps are in that frequency's range,
-- and it spans at least half of the study's median span. Irregular or short series have none, so
-- they cannot coarsen the panel.
inferred as (
    select
        date_gaps.study,
        date_gaps.series,
        frequencies.frequency,
        frequencies.periods_per_year
    from date_gaps
    left join frequencies
        on date_gaps.gaps[len(date_gaps.gaps) // 4 + 1] >= frequencies.min_gap_days
            and date_gaps.gaps[len(date_gaps.gaps) // 2 + 1] <= frequencies.max_gap_days
            and len(date_gaps.gaps) > 1
    qualify
        date_gaps.span_days >= median(date_gaps.span_days) over (partition by date_gaps.study) / 2
)

select
    members.study,
    members.series,
    inferred.frequency as series_frequency,
    coalesce(
        arg_min(inferred.frequency, inferred.periods_per_year) over (partition by members.study),
        'weekday'
    ) as frequency
from members
left join inferred on members.study = inferred.study and members.series = inferred.series
