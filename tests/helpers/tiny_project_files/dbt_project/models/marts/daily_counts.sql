{{ config(materialized='partitioned_table', meta={'partition_key': ['date']}) }}

select
    date,
    count(*) as row_count
from {{ ref('stg_quotes') }}
group by date
