{#
    Every .sql and .py file in this directory and its subdirectories is a dbt model.
    `carryout build` builds and tests it, and publishes it as a table named after the file.
    ref() reads any published table (`carryout sql "show tables"`), or another model of yours.

    This example is disabled. To try it, delete the config line below, then run:
        carryout build
        carryout sql "from example"
#}
{{ config(enabled=false) }}

select
    commodity,
    market_year,
    min(ratio) as lowest_ratio
from {{ ref('stock_to_usage') }}
where region = 'United States'
group by commodity, market_year
