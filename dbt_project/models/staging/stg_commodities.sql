with commodities as (
    select * from {{ source('settings', 'commodities') }}
)

select
    commodity,
    settings ->> 'label' as label,
    settings ->> 'exchange' as exchange,
    settings ->> 'month_codes' as month_codes,
    settings ->> 'price_unit' as price_unit,
    (settings ->> 'point_value')::double as point_value,
    settings ->> 'crop_year_first_month_code' as crop_year_first_month_code,
    settings ->> 'wasde_commodity' as wasde_commodity,
    settings ->> 'wasde_class' as wasde_class,
    (settings -> 'default_spreads')::varchar[] as default_spreads,
    (settings -> 'default_fundamentals')::varchar[] as default_fundamentals,
    (settings ->> 'bushels_per_tonne')::double as bushels_per_tonne,
    (settings ->> 'daily_tolerance')::double as daily_tolerance,
    (settings ->> 'delivery_tolerance')::double as delivery_tolerance,
    (settings ->> 'neighbour_tolerance')::double as neighbour_tolerance,
    (settings ->> 'curve_tolerance')::double as curve_tolerance,
    (settings ->> 'price_floor')::double as price_floor,
    (settings ->> 'min_price')::double as min_price,
    (settings ->> 'max_price')::double as max_price
from commodities
