with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

panels as (
    select
        study,
        frequency,
        start_period,
        end_period,
        period_count,
        count(*)::integer as series_count
    from {{ ref('int_panel_series') }}
    where exclusion_code is null
    group by all
)

select
    panels.study,
    studies.kind,
    panels.frequency,
    {{ get_period_start_date('panels.start_period', 'panels.frequency') }} as start_date,
    {{ get_period_start_date('panels.end_period', 'panels.frequency') }} as end_date,
    panels.period_count,
    panels.series_count,
    panels.series_count <= 500 as has_all_pairs
from panels
inner join studies on panels.study = studies.study
where panels.series_count >= greatest(studies.k, 2) and panels.period_count >= 3
order by panels.study
