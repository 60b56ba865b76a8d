{% set trader_classes = [
    'managed_money', 'producer', 'swap_dealer', 'other_reportable', 'nonreportable'
] %}

with position_values as (
    select * from {{ ref('int_position_values') }}
    -- One report per commodity, so that no column alternates between the two.
    qualify includes_options = bool_and(includes_options) over (partition by commodity)
)

select
    commodity,
    date,
    available_date,
    (any_value(value) filter (measure = 'open_interest'))::bigint as open_interest,
    {% for trader_class in trader_classes %}
        {% for measure in [trader_class ~ '_long', trader_class ~ '_short'] %}
            (any_value(value) filter (measure = '{{ measure }}'))::bigint as {{ measure }},
        {% endfor %}
    {% endfor %}
    release_date,
    includes_options
from position_values
group by commodity, date, available_date, release_date, includes_options
order by commodity, date
