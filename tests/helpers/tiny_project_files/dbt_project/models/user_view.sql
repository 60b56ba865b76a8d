{{ config(materialized='view') }}

select string_agg(study, ' ' order by study) as studies from {{ ref('stg_studies') }}
