-- The Federal Reserve's scheduled decisions are about 45 days apart.
{% set max_unverified_days = 45 %}

with settings as (
    select * from {{ ref('stg_spread_settings') }}
),

ingested_series as (
    select distinct series from {{ ref('prices') }}
),

verified_range as (
    select max(effective_date) as last_date from {{ ref('fed_target_rates') }}
),

interest_rates as (
    select * from {{ ref('int_interest_rates') }}
),

named_series as (
    select
        'interest.short_rates' as setting,
        unnest(short_rates) as series
    from settings
    where has_custom_short_rates
    {% for setting in ['frequency', 'date_convention', 'publication_lag_days'] %}
        union all
        select
            '{{ setting }}' as setting,
            unnest(map_keys({{ setting }})) as series
        from settings
    {% endfor %}
),

unmatched_series as (
    select
        named_series.setting,
        named_series.series,
        min(ingested_series.series) as similar_series
    from named_series
    left join ingested_series
        on lower(split_part(named_series.series, '/', -1))
            = lower(split_part(ingested_series.series, '/', -1))
    where named_series.series not in (select matches.series from ingested_series as matches)
    group by named_series.setting, named_series.series
)

select
    'warning' as severity,
    'unmatched_setting_series' as issue_code,
    null::varchar as study,
    series as subject,
    format('Ignored in {}: no series named {} is ingested. ', setting, series)
    || coalesce('Did you mean ' || similar_series || '?', 'Correct the name, or ingest the series.')
        as message
from unmatched_series

union all
select
    'warning' as severity,
    'stale_target_rate' as issue_code,
    null::varchar as study,
    'interest' as subject,
    format(
        'Full carry up to {} uses the Federal Reserve''s target rate of {}, the last date in the '
        || 'built-in table. Run `carryout fetch fred`, or set interest.default_pct.',
        max(interest_rates.date), verified_range.last_date
    ) as message
from interest_rates
cross join verified_range
where
    interest_rates.is_target_rate
    and interest_rates.date > verified_range.last_date + {{ max_unverified_days }}
group by verified_range.last_date
