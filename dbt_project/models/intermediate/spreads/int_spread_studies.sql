with studies as (
    select
        *,
        coalesce((settings ->> 'end')::date, date '9999-12-31') as end_date
    from {{ ref('stg_studies') }}
),

commodities as (
    select * from {{ ref('stg_commodities') }}
),

structures as (
    select * from {{ ref('stg_structures') }}
),

quoted_structures as (
    select
        commodity,
        spread as commodity_spread,
        min(date) as first_date
    from {{ ref('int_spread_prices') }}
    where is_structure
    group by commodity, spread
),

structure_names as (
    select
        study,
        list(structures.spread order by structures.spread) as names
    from structures
    inner join studies using (study)
    left join quoted_structures using (commodity, commodity_spread)
    where not structures.is_optional or quoted_structures.first_date <= studies.end_date
    group by study
),

region_labels as (
    select map(list(label), list(name)) as region_names from {{ ref('wasde_labels') }}
    where kind = 'region'
)

select
    studies.study,
    commodities.commodity,
    commodities.wasde_commodity,
    commodities.wasde_class,
    -- The settings have a structure's name in upper case if `spreads` lists it.
    list_concat(structure_names.names, list_filter(
        list_distinct(
            coalesce((studies.settings -> 'spreads')::varchar[], commodities.default_spreads)
        ),
        lambda code: code not in list_transform(  -- noqa: RF02
            coalesce(structure_names.names, []), lambda name: upper(name)  -- noqa: RF02
        )
    )) as spreads,
    studies.end_date,
    coalesce(
        (studies.settings -> 'fundamentals')::varchar[],
        commodities.default_fundamentals
    ) as fundamentals,
    list_transform(
        (studies.settings -> 'regions')::varchar[],
        lambda region: coalesce(
            region_labels.region_names[{{ to_snake_case('region') }}], region  -- noqa: RF02
        )
    ) as regions,
    (studies.settings -> 'series')::varchar[] as series,
    (studies.settings -> 'main_features')::varchar[] as main_features,
    (studies.settings ->> 'max_days_to_expiry')::integer as max_days_to_expiry
from studies
inner join commodities on (studies.settings ->> 'commodity') = commodities.commodity
left join structure_names on studies.study = structure_names.study
cross join region_labels
where studies.kind = 'spreads'
