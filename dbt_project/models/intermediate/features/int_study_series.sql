with study_series as (
    select
        study,
        end_date,
        unnest(series) as series
    from {{ ref('int_spread_studies') }}
),

probable_splits as (
    select * from {{ ref('int_probable_splits') }}
)

select
    study_series.study,
    study_series.series,
    min(probable_splits.date) as probable_split_date
from study_series
left join probable_splits
    on study_series.series = probable_splits.series
        and study_series.end_date >= probable_splits.date
group by study_series.study, study_series.series
