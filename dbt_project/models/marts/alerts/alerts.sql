{% set min_seasonal_years = 5 %}
{% set notice_day_count = 7 %}

-- A row whose report is newer than its settle is omitted: a band applies only to its own day.
with board as (
    select * from {{ ref('spread_board') }}
    where study is not null and date = settle_date
),

latest_days as (
    select
        study,
        commodity,
        max(date) as latest_date
    from board
    group by study, commodity
),

quotes as (
    select
        board.*,
        latest_days.latest_date,
        study_spreads.commodity_spread,
        format('{} at {} {}', board.label, round(board.value, 3), board.price_unit) as quote_text
    from board
    inner join latest_days using (study, commodity)
    inner join {{ ref('study_spreads') }} as study_spreads using (study, spread)
    where board.date > latest_days.latest_date - 31
),

-- Forecasts share a target date when it is the contract's last day. The earliest spans a week.
week_ranges as (
    select risk.* from {{ ref('spread_risk') }} as risk
    inner join latest_days on risk.study = latest_days.study
    where risk.horizon = '1w' and risk.date > latest_days.latest_date - 45
    qualify risk.date = min(risk.date) over (
            partition by risk.study, risk.spread, risk.contract_year, risk.target_date
        )
),

-- `side` is -1 below a condition's range, 1 above it, and 0 inside it.
conditions as (
    select
        study,
        spread,
        contract_year,
        date,
        date = latest_date as is_latest,
        'outside_band' as alert_code,
        case band_position when 'above' then 1 when 'below' then -1 else 0 end as side,
        format(
            '{} is {} its 10-90 band of {} to {}.',
            quote_text, if(side > 0, 'above', 'below'), round(p10, 3), round(p90, 3)
        ) as message
    from quotes

    union all
    select
        quotes.study,
        quotes.spread,
        quotes.contract_year,
        quotes.date,
        quotes.date = quotes.latest_date as is_latest,
        'outside_week_range' as alert_code,
        (quotes.value > week_ranges.p95)::integer - (quotes.value < week_ranges.p05)::integer
            as side,
        format(
            '{} is {} the 5-95 range of {} to {} that was forecast on {}.',
            quotes.quote_text, if(side > 0, 'above', 'below'), round(week_ranges.p05, 3),
            round(week_ranges.p95, 3), week_ranges.date
        ) as message
    from quotes
    inner join week_ranges
        on quotes.study = week_ranges.study
            and quotes.spread = week_ranges.spread
            and quotes.contract_year = week_ranges.contract_year
            and quotes.date = week_ranges.target_date

    union all
    select
        quotes.study,
        quotes.spread,
        quotes.contract_year,
        quotes.date,
        quotes.date = quotes.latest_date as is_latest,
        'seasonal_extreme' as alert_code,
        (seasonal.percentile = 1)::integer - (seasonal.percentile = 0)::integer as side,
        format(
            '{} is {} all {} earlier years at the same days to expiry.',
            quotes.quote_text, if(side > 0, 'above', 'below'), seasonal.years
        ) as message
    from quotes
    inner join {{ ref('seasonal_bands') }} as seasonal
        on quotes.commodity = seasonal.commodity
            and quotes.commodity_spread = seasonal.spread
            and quotes.contract_year = seasonal.contract_year
            and quotes.date = seasonal.date
    where seasonal.years >= {{ min_seasonal_years }}
),

range_alerts as (
    select * exclude (is_latest, date, side) from conditions
    qualify
        is_latest and side != 0
        and side is distinct from lag(side) over (
            partition by study, spread, contract_year, alert_code order by date
        )
),

-- A spread without a settle on the latest day still has a deadline.
notice_alerts as (
    select distinct
        study,
        spread,
        contract_year,
        'first_notice' as alert_code,
        format(
            '{} has first notice on {}, in {} {}.',
            label, first_notice_date, first_notice_date - latest_date,
            if(first_notice_date - latest_date = 1, 'day', 'days')
        ) as message
    from quotes
    where first_notice_date - latest_date between 1 and {{ notice_day_count }}
),

window_sides as (
    select
        *,
        (mean_pct_full_carry >= increase_threshold_pct)::integer
        - (mean_pct_full_carry <= decrease_threshold_pct)::integer as side,
        lag(side, 1, 0) over (partition by commodity, spread, contract_year order by date)
            as previous_side
    from {{ ref('storage_rate_windows') }}
),

storage_rate_alerts as (
    select
        latest_days.study,
        windows.spread,
        windows.contract_year,
        'storage_rate_threshold' as alert_code,
        format(
            'The storage-rate window of {} {}, to {}, averages {:.1f}% of full carry, {}. '
            || 'That implies {} a day from {}, against {} now.',
            windows.spread,
            windows.contract_year,
            windows.window_end_date,
            windows.mean_pct_full_carry,
            case windows.side
                when 1 then format('at or above {:g}%', windows.increase_threshold_pct)
                when -1 then format('at or below {:g}%', windows.decrease_threshold_pct)
                else 'between the thresholds again'
            end,
            windows.implied_rate_per_day,
            windows.effective_date,
            windows.current_rate_per_day
        ) as message
    from window_sides as windows
    inner join latest_days
        on windows.commodity = latest_days.commodity and windows.date = latest_days.latest_date
    where
        windows.side != windows.previous_side
        or (windows.side != 0 and windows.date = windows.window_end_date)
),

-- The commodities and series that a study reads, with the last date of their accepted prices.
study_inputs as (
    select
        study,
        commodity as input_name,
        latest_date as last_date
    from latest_days
    union
    select
        study,
        unnest(structures.legs)['commodity'] as input_name,
        latest_days.latest_date as last_date
    from {{ ref('stg_structures') }} as structures
    inner join latest_days using (study)
    union
    select
        studies.study,
        catalog.series as input_name,
        catalog.last_date
    from {{ ref('int_spread_studies') }} as studies
    inner join {{ ref('series_catalog') }} as catalog
        on list_contains(studies.series, catalog.series)
),

rejection_alerts as (
    select
        study_inputs.study,
        rejections.series,
        'rejected_price' as alert_code,
        format(
            'The price {} of {} on {} in {} was rejected as {}. '
            || 'To confirm or correct it, add it to price_overrides in studies.yml.',
            rejections.value, rejections.series, rejections.date, rejections.source_file,
            rejections.reason_code
        ) as message
    from {{ ref('rejected_prices') }} as rejections
    inner join study_inputs
        on study_inputs.input_name in (
                rejections.series, regexp_extract(rejections.series, '^(.+) [A-Z]\d{4}$', 1)
            )
    inner join {{ ref('int_spread_studies') }} as studies on study_inputs.study = studies.study
    where rejections.date between study_inputs.last_date and studies.end_date
    qualify
        rejections.date = max(rejections.date) over (partition by studies.study, rejections.series)
),

all_alerts as (
    select * from range_alerts
    union all by name
    select * from notice_alerts
    union all by name
    select * from storage_rate_alerts
    union all by name
    select * from rejection_alerts
)

select
    study,
    latest_days.latest_date as date,
    all_alerts.alert_code,
    all_alerts.spread,
    all_alerts.contract_year,
    all_alerts.message,
    all_alerts.series
from all_alerts
inner join latest_days using (study)
order by
    study, all_alerts.alert_code, all_alerts.contract_year, all_alerts.spread, all_alerts.series
