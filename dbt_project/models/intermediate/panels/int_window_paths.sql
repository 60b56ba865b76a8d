{{ config(materialized='view', meta={'is_expensive': true}) }}

with windows as (
    select * from {{ ref('int_panel_windows') }}
),

panels as (
    select * from {{ ref('cluster_panels') }}
),

members as (
    select * from {{ ref('int_panel_series') }}
    where exclusion_code is null
),

filled as (
    select * from {{ ref('int_panel_filled') }}
),

window_prices as (
    select
        windows.study,
        windows.window_id,
        panels.kind,
        filled.series,
        filled.prices[windows.first_position:windows.last_position] as prices
    from filled
    inner join members on filled.study = members.study and filled.series = members.series
    inner join panels on filled.study = panels.study
    inner join windows on filled.study = windows.study
),

scaling_parameters as (
    select
        *,
        list_min(prices) as min_price,
        list_max(prices) as max_price,
        if(kind = 'features', min_price, 0) as price_offset,
        if(kind = 'features', max_price - min_price, prices[1]) as scale_factor
    from window_prices
)

select
    study,
    kind,
    window_id,
    series,
    prices,
    list_transform(prices, lambda price: (price - price_offset) / scale_factor) as path
from scaling_parameters
where scale_factor > 0 and not {{ is_constant_range('min_price', 'max_price') }}
