{% set min_daily_ratio = 1.45 %}
{% set min_ratio = 5 %}

with levels as (
    select * from {{ ref('int_series_levels') }}
),

steps as (
    select
        series,
        date,
        -- These publishers' series are commodity prices and indices, which do not split.
        is_daily and not regexp_matches(series, '^(fred|imf|wdi|worldbank)/') as can_split,
        lag(level) over (partition by instrument_id order by date) - level as log_ratio
    from levels
    where not is_outlier
)

select
    series,
    date,
    exp(log_ratio) as ratio
from steps
where abs(log_ratio) > ln(if(can_split, {{ min_daily_ratio }}, {{ min_ratio }}))
