with wasde as (
    select * from {{ ref('stg_wasde') }}
),

labels as (
    select * from {{ ref('wasde_labels') }}
),

raw_lines as (
    select distinct
        report_title,
        commodity as raw_commodity,
        region as raw_region,
        attribute as raw_attribute
    from wasde
),

lines as (
    select
        *,
        {{ to_snake_case('report_title') }} as title,
        regexp_extract(title, '^world_(.+?)_supply_and_use', 1) as world_table,
        if(world_table = '', 'us', 'world') as scope,
        if(world_table = '', {{ to_snake_case('raw_commodity') }}, world_table) as commodity_label,
        {{ to_snake_case('raw_region') }} as region_label,
        {{ to_snake_case('raw_attribute') }} as attribute_label
    from raw_lines
)

select
    lines.report_title,
    lines.raw_commodity,
    lines.raw_region,
    lines.raw_attribute,
    lines.scope,
    coalesce(commodities.name, lines.commodity_label) as commodity,
    coalesce(regions.name, trim(lines.raw_region)) as region,
    coalesce(attributes.name, lines.attribute_label) as attribute
from lines
left join labels as commodities
    on commodities.kind = 'commodity' and lines.commodity_label = commodities.label
left join labels as regions on regions.kind = 'region' and lines.region_label = regions.label
left join labels as attributes
    on attributes.kind = 'attribute' and lines.attribute_label = attributes.label
where regexp_matches(lines.title, '^(world|u_s)_(wheat|feed|co|sorghum|rice|soybean)')
    and lines.region_label != ''
    -- The by-class wheat table ends in a total that duplicates the wheat table.
    and lines.commodity_label != 'total'
