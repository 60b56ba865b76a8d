-- The exchange adds 2.2125 to Term SOFR. It added 2 to LIBOR, and the difference stands for LIBOR's
-- premium over risk-free rates, so 2.2125 applies to those rates in every year.
{% set risk_free_margin_pct = 2.2125 %}
{% set libor_margin_pct = 2 %}

with settings as (
    select * from {{ ref('stg_spread_settings') }}
),

observations as (
    select * from {{ ref('int_series_availability') }}
),

target_rates as (
    select * from {{ ref('fed_target_rates') }}
),

trade_dates as (
    select distinct date from {{ ref('futures_prices') }}
),

requested_rates as (
    select
        trade_dates.date,
        unnest(settings.short_rates) as series,
        generate_subscripts(settings.short_rates, 1) as series_rank
    from trade_dates
    cross join settings
),

available_rates as (
    {{ asof_join_with_expiry('requested_rates', 'observations') }}
),

short_rates as (
    select
        date,
        arg_min(series, series_rank) as series,
        arg_min(value, series_rank) as rate_pct
    from available_rates
    group by date
),

base_rates as (
    select
        trade_dates.date,
        short_rates.series is null and settings.default_pct is not null as is_default_rate,
        short_rates.series is null and settings.default_pct is null as is_target_rate,
        settings.default_pct,
        coalesce(short_rates.series, 'Fed target midpoint') as base_name,
        coalesce(short_rates.rate_pct, (target_rates.lower_pct + target_rates.upper_pct) / 2)
            as base_rate_pct,
        coalesce(settings.margin_pct, if(
            regexp_matches(short_rates.series, '(?i)libor|^fred/USD3MTD156N$'),
            {{ libor_margin_pct }},
            {{ risk_free_margin_pct }}
        )) as margin_pct
    from trade_dates
    cross join settings
    left join short_rates on trade_dates.date = short_rates.date
    asof left join target_rates on trade_dates.date >= target_rates.effective_date
)

select
    date,
    if(is_default_rate, default_pct, base_rate_pct + margin_pct) as interest_rate_pct,
    case
        when is_default_rate then 'interest.default_pct'
        when base_rate_pct is not null then format('{} + {:g}', base_name, margin_pct)
    end as interest_source,
    is_target_rate
from base_rates
