with commodities as (
    select * from {{ ref('stg_commodities') }}
),

structures as (
    select * from {{ ref('stg_structures') }}
),

months as (
    select
        commodity,
        unnest(string_split(month_codes, '')) as month_code
    from commodities
),

-- Month codes are in alphabetical order.
definitions as (
    select
        near.commodity,
        near.month_code || far.month_code as spread,
        null::varchar as structure_name,
        [
            {
                'commodity': near.commodity,
                'month_code': near.month_code,
                'year_offset': 0,
                'weight': 1::double
            },
            {
                'commodity': far.commodity,
                'month_code': far.month_code,
                'year_offset': (far.month_code <= near.month_code)::integer,
                'weight': -1::double
            }
        ] as legs
    from months as near
    inner join months as far on near.commodity = far.commodity
    union
    select
        commodity,
        commodity_spread as spread,
        spread as structure_name,
        legs
    from structures
),

legs as (
    select
        commodity,
        spread,
        structure_name,
        len(legs) as leg_count,
        generate_subscripts(legs, 1) as leg_index,
        unnest(legs) as leg
    from definitions
)

select
    commodity,
    spread,
    structure_name,
    leg_count,
    leg_index,
    leg['commodity'] as leg_commodity,
    leg['month_code'] as month_code,
    leg['year_offset'] as year_offset,
    leg['weight'] as weight,
    row_number() over (
        partition by commodity, spread
        order by leg_commodity != commodity, year_offset, month_code, leg_index
    ) = 1 as is_front
from legs
