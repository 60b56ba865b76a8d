{% set max_run_length = 60 %}

with changes as (
    select * from {{ ref('int_settle_changes') }}
),

stale_settles as (
    select * from {{ ref('int_stale_settles') }}
),

commodities as (
    select * from {{ ref('stg_commodities') }}
),

settles as (
    select
        changes.instrument_id,
        changes.date,
        changes.is_confirmed,
        changes.log_price,
        changes.log_change,
        changes.curve_level,
        changes.price_floor,
        commodities.daily_tolerance,
        coalesce(commodities.min_price, '-infinity') as range_start,
        coalesce(commodities.max_price, 'infinity') as range_end,
        [
            {% for offset in [-3, -2, -1, 1, 2, 3] %}
                lead(changes.log_price, {{ offset }}) over by_expiry{{ ',' if not loop.last }}
            {% endfor %}
        ] as neighbour_log_prices,
        list_median(neighbour_log_prices) as neighbour_log_price,
        changes.log_price - neighbour_log_price as neighbour_gap,
        exp(changes.log_price) + changes.price_floor between range_start and range_end
            as is_in_range,
        exp(neighbour_log_price) + changes.price_floor between range_start and range_end
            as is_neighbour_in_range,
        -- Squeezes happen from first notice, when the front contract has no price limit.
        changes.date >= changes.delivery_start_date as is_in_delivery,
        if(is_in_delivery, commodities.delivery_tolerance, commodities.daily_tolerance)
        * changes.gap_factor as max_deviation,
        abs(neighbour_gap)
        <= if(is_in_delivery, commodities.delivery_tolerance, commodities.neighbour_tolerance)
            as is_on_curve,
        -- The test of a settle that has no accepted predecessor.
        case list_count(neighbour_log_prices)
            when 0 then is_in_range
            when 1 then is_in_range and (is_on_curve or not is_neighbour_in_range)
            else is_on_curve
        end as is_plausible
    from changes
    inner join commodities on changes.commodity = commodities.commodity
    anti join stale_settles
        on changes.instrument_id = stale_settles.instrument_id and changes.date = stale_settles.date
    window
        by_expiry as (partition by changes.commodity, changes.date order by changes.last_trade_date)
),

-- Only a contract with a doubtful first settle or a large change can have a rejection.
histories as (
    select
        instrument_id,
        any_value(price_floor) as price_floor,
        any_value(daily_tolerance) as daily_tolerance,
        list({
            'date': date,
            'is_confirmed': is_confirmed,
            'is_plausible': is_plausible,
            'log_price': log_price,
            'curve_level': curve_level,
            'neighbour_gap': neighbour_gap,
            'max_deviation': max_deviation
        } order by date) as history
    from settles
    where
        instrument_id in (
            select candidates.instrument_id from settles as candidates
            where if(
                    candidates.log_change is null,
                    not candidates.is_plausible,
                    abs(candidates.log_change) > candidates.daily_tolerance
                )
        )
    group by instrument_id
),

{#
    The expected log price is anywhere from unchanged to moved with the curve. Within a run of
    rejections only the latter counts, and at half the tolerance, so that drift does not end the run.
#}
{% set curve_change = '(settle.curve_level - state.anchor.curve_level)' %}
{% set price_change = '(settle.log_price - state.anchor.log_price)' %}
{% set deviation %}
    if(
        state.rejections[-1]['date'] > state.anchor.date,
        2 * abs({{ price_change }} - {{ curve_change }}),
        greatest(
            {{ price_change }} - greatest({{ curve_change }}, 0),
            least({{ curve_change }}, 0) - {{ price_change }}
        )
    )
{% endset %}

-- The anchor is the last accepted settle. Its support is full if its neighbours agree with it, and
-- otherwise counts the accepted settles. Each rejection takes one off, so a bad first settle or a
-- real shift cannot reject all later ones.
scans as (
    select
        instrument_id,
        -- sqlfluff cannot parse a lambda with two parameters.
        list_reduce(  -- noqa: PRS
            history,
            lambda state, settle: if(
                settle.is_confirmed or if(
                    state.support = 0,
                    settle.is_plausible,
                    {{ deviation }} <= settle.max_deviation
                    -- A jump toward the neighbouring contracts ends an error, or a squeeze.
                    or abs(state.anchor.neighbour_gap) - abs(settle.neighbour_gap)
                    > abs({{ price_change }} - {{ curve_change }}) / 2 and settle.is_plausible
                ),
                {
                    'anchor': settle,
                    'support': if(
                        abs(settle.neighbour_gap) <= daily_tolerance,
                        {{ max_run_length }},
                        least(state.support + 1, {{ max_run_length }})
                    ),
                    'rejections': state.rejections
                },
                {
                    'anchor': state.anchor,
                    'support': greatest(state.support - 1, 0),
                    'rejections': list_append(state.rejections, {
                        'date': settle.date,
                        'expected_value': price_floor + exp(if(
                            state.support > 0,
                            state.anchor.log_price + {{ curve_change }},
                            settle.log_price - settle.neighbour_gap
                        ))
                    })
                }
            ),
            {
                'anchor': history[1],
                'support': 0,
                'rejections': [{ 'date': history[1]['date'], 'expected_value': 0::double }][:0]
            }
        ) as final_state
    from histories
)

select
    instrument_id,
    unnest(final_state['rejections'])['date'] as date,
    unnest(final_state['rejections'])['expected_value'] as expected_value
from scans
