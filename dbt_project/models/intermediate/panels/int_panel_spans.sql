with fixed_base_studies as (
    select * from {{ ref('stg_panel_studies') }}
    where kind = 'amplitude' and start_date is not null
),

spans as (
    select
        study,
        series,
        min(period) as first_period,
        min(period) filter (not is_before_start) as first_requested_period,
        max(period) as last_period
    from {{ ref('int_panel_prices') }}
    group by all
    having first_requested_period is not null
),

start_candidates as (
    select distinct
        study,
        first_requested_period as period
    from spans
),

start_scores as (
    select
        start_candidates.study,
        start_candidates.period,
        avg((spans.first_period <= start_candidates.period)::integer) as started_fraction,
        sum(greatest(spans.last_period - start_candidates.period + 1, 0))
        filter (spans.first_period <= start_candidates.period) as price_count
    from start_candidates
    inner join spans on start_candidates.study = spans.study
    group by all
),

-- An explicit base date moves only to the first period by which half of the series have started.
window_starts as (
    select
        study,
        if(
            study in (select fixed_base_studies.study from fixed_base_studies),
            min(period) filter (started_fraction >= 0.5),
            first(period order by price_count desc, period asc)
        ) as start_period
    from start_scores
    group by study
),

end_scores as (
    select
        spans.study,
        window_starts.start_period,
        spans.last_period,
        count(*) over (partition by spans.study order by spans.last_period desc)
        * (spans.last_period - window_starts.start_period + 1) as price_count
    from spans
    inner join window_starts
        on spans.study = window_starts.study and spans.first_period <= window_starts.start_period
),

windows as (
    select
        study,
        start_period,
        first(last_period order by price_count desc, last_period desc) as end_period
    from end_scores
    group by all
)

select
    spans.study,
    spans.series,
    spans.first_period,
    spans.first_requested_period,
    spans.last_period,
    windows.start_period,
    windows.end_period,
    spans.first_period <= windows.start_period
    and spans.last_period >= windows.end_period as covers_window
from spans
inner join windows on spans.study = windows.study
