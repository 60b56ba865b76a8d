{{ config(materialized='view') }}

select
    study,
    kind,
    series,
    path
from {{ ref('int_window_paths') }}
where window_id = 0
