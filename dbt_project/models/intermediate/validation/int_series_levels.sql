{% set min_daily_ratio = 1.45 %}
{% set min_outlier_ratio = 1.6 %}
{% set min_ratio = 1.8 %}
{% set max_ratio = 5 %}
{% set volatility_multiple = 7 %}
{% set max_daily_run = 5 %}
{% set max_run = 2 %}
{% set rate_names = 'rates?|yields?|basis|spreads?|net|sofr|libor|effr|dff|fedfunds' %}
{% set treasury_names = 'dgs\\w+|dtb\\w+|tb\\dms' %}

with quotes as (
    select * from {{ ref('int_quotes') }}
),

settings as (
    select * from {{ ref('stg_spread_settings') }}
),

splits as (
    select * from {{ ref('stg_splits') }}
),

series_quotes as not materialized (
    select * from quotes
    where not is_contract and not is_future_dated
),

-- A ratio is meaningless for a rate, for traders' positions, or for a series that reaches zero.
tested_series as (
    select
        series_quotes.instrument_id,
        series_quotes.instrument
    from series_quotes
    cross join settings
    group by series_quotes.instrument_id, series_quotes.instrument, settings.short_rates
    having
        min(series_quotes.value) > 0
        and count(*) > 2
        and series_quotes.instrument not like 'cftc/%'
        and list_contains(settings.short_rates, series_quotes.instrument) is not true
        and not regexp_matches(
            lower(series_quotes.instrument),
            '(^|[^a-z])({{ rate_names }}|{{ treasury_names }})([^a-z]|$)'
        )
),

changes as (
    select
        instrument_id,
        date,
        value,
        is_confirmed,
        lag(date) over by_series as previous_date,
        ln(value / lag(value) over by_series) as log_change,
        row_number() over by_series as row_index
    from series_quotes
    where instrument_id in (select tested_series.instrument_id from tested_series)
    window by_series as (partition by instrument_id order by date)
),

-- Each large change is compared with the 250 before it, or near the start with the first 40.
large_changes as (
    select
        changes.instrument_id,
        changes.date,
        changes.previous_date,
        changes.log_change,
        median(history.date - history.previous_date) < 5 as is_daily,
        if(count(*) >= 10, quantile_cont(abs(history.log_change), 0.9), 'infinity')
            as typical_change
    from changes
    inner join changes as history
        on changes.instrument_id = history.instrument_id
            and history.row_index between greatest(changes.row_index - 250, 2)
            and greatest(changes.row_index - 1, 40)
            and changes.row_index != history.row_index
    where abs(changes.log_change) > ln({{ min_daily_ratio }})
    group by changes.instrument_id, changes.date, changes.previous_date, changes.log_change
),

jumps as (
    select
        large_changes.*,
        tested_series.instrument as series
    from large_changes
    inner join tested_series on large_changes.instrument_id = tested_series.instrument_id
    anti join splits
        on tested_series.instrument = splits.series
            and splits.ratio = 1
            and splits.date between large_changes.previous_date + 1 and large_changes.date
    where
        abs(large_changes.log_change) > ln({{ max_ratio }}) or (
            abs(large_changes.log_change) > greatest(
                ln(if(large_changes.is_daily, {{ min_daily_ratio }}, {{ min_ratio }})),
                {{ volatility_multiple }} * large_changes.typical_change
            )
            -- After a suspension, only max_ratio applies.
            and large_changes.date - large_changes.previous_date
            <= if(large_changes.is_daily, 30, 400)
        )
),

jumping_series as (
    select
        instrument_id,
        series,
        bool_or(is_daily) as is_daily
    from jumps
    group by instrument_id, series
),

levels as (
    select
        instrument_id,
        date,
        jumping_series.series,
        jumping_series.is_daily,
        changes.value,
        changes.is_confirmed,
        (sum(coalesce(jumps.log_change, 0)::decimal(18, 12)) over (
            partition by instrument_id order by date
        ))::double as level
    from changes
    inner join jumping_series using (instrument_id)
    left join jumps using (instrument_id, date)
),

-- A centred median follows a step, but not a run that is shorter than half of its window.
deviations as (
    select
        *,
        {% for name, following in [('deviation', true), ('trailing_deviation', false)] %}
            level - if(
                is_daily,
                {% for run in [max_daily_run, max_run] %}
                    median(level) over (
                        by_series rows between {{ run }} preceding
                        and {{ run if following else 0 }} following
                    ){{ ',' if not loop.last }}
                {% endfor %}
            ) as {{ name }},
        {% endfor %}
        coalesce(
            lead(date, if(is_daily, {{ max_daily_run }}, {{ max_run }})) over by_series,
            max(date) over (partition by instrument_id)
        ) as window_end_date
    from levels
    window by_series as (partition by instrument_id order by date)
)

select
    instrument_id,
    series,
    date,
    is_confirmed,
    is_daily,
    level,
    abs(deviation) > ln({{ min_outlier_ratio }}) as is_outlier,
    value / exp(deviation) as expected_value,
    if(abs(trailing_deviation) > ln({{ min_outlier_ratio }}), window_end_date, date)
        as confirmed_date
from deviations
