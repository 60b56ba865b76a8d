{% set max_series_count = 5000 %}
{% set max_price_count = 15000000 %}

with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

matches as (
    select
        study,
        series
    from {{ ref('int_panel_matches') }}
    where series is not null
    group by all
    having not bool_or(is_excluded)
),

prices as (
    select * from {{ ref('prices') }}
),

price_counts as (
    select
        matches.study,
        matches.series,
        count(*) filter (
            prices.date between coalesce(studies.start_date, prices.date)
            and coalesce(studies.end_date, prices.date)
        ) as price_count
    from matches
    inner join studies on matches.study = studies.study
    inner join prices on matches.series = prices.series
    group by all
)

select
    study,
    list(series) as series_names,
    if(
        count(*) > {{ max_series_count }} or sum(price_count) > {{ max_price_count }},
        format(
            'The study has {:,} series and {:,} prices; the limits are {:,} and {:,}. '
            || 'List fewer series, narrow start and end, or split the study.',
            count(*), sum(price_count)::bigint, {{ max_series_count }}, {{ max_price_count }}
        ),
        null
    ) as rejection_reason
from price_counts
group by study
