with studies as (
    select
        *,
        unnest(spreads) as spread
    from {{ ref('int_spread_studies') }}
),

structures as (
    select * from {{ ref('stg_structures') }}
),

commodities as (
    select * from {{ ref('stg_commodities') }}
)

select
    study,
    spread,
    studies.commodity,
    coalesce(structures.commodity_spread, spread) as commodity_spread,
    structures.expression,
    coalesce(structures.price_unit, commodities.price_unit) as price_unit,
    coalesce(structures.monotonic_direction, -1) as monotonic_direction,
    if(studies.wasde_commodity is null, 'price_only', 'carryout') as band_model
from studies
inner join commodities on studies.commodity = commodities.commodity
left join structures using (study, spread)
order by study, spread
