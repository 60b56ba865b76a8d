with quotes as (
    select * from {{ ref('int_quotes') }}
),

contract_dates as (
    select * from {{ ref('stg_contract_dates') }}
),

commodities as (
    select * from {{ ref('stg_commodities') }}
),

settles as (
    select * from {{ ref('int_settle_changes') }}
),

series_levels as (
    select * from {{ ref('int_series_levels') }}
),

below_floor_quotes as (
    select
        quotes.instrument_id,
        quotes.date
    from quotes
    inner join contract_dates using (commodity, month_code, contract_year)
    inner join commodities on quotes.commodity = commodities.commodity
    where
        quotes.value <= commodities.price_floor
        and not quotes.is_future_dated
        and quotes.date <= contract_dates.last_trade_date
),

failures as (
    select
        quotes.instrument_id,
        quotes.date,
        if(quotes.is_future_dated, 'future_date', 'after_expiry') as reason_code,
        null::double as expected_value
    from quotes
    left join contract_dates using (commodity, month_code, contract_year)
    where
        quotes.is_future_dated
        or (quotes.date > contract_dates.last_trade_date and not quotes.is_confirmed)

    union all
    select
        below_floor_quotes.instrument_id,
        below_floor_quotes.date,
        'below_floor' as reason_code,
        exp(settles.log_price) + settles.price_floor as expected_value
    from below_floor_quotes
    asof left join settles
        on below_floor_quotes.instrument_id = settles.instrument_id
            and below_floor_quotes.date > settles.date

    {% for reason_code in ['stale', 'off_curve'] %}
        union all
        select
            instrument_id,
            date,
            '{{ reason_code }}' as reason_code,
            expected_value
        from {{ ref('int_' ~ reason_code ~ '_settles') }}
    {% endfor %}

    union all
    select
        instrument_id,
        date,
        'spike' as reason_code,
        expected_value
    from series_levels
    where is_outlier and not is_confirmed
)

select
    quotes.instrument_id,
    quotes.instrument,
    quotes.date,
    quotes.source_rank,
    quotes.source_file,
    quotes.source_row,
    quotes.split_factor,
    quotes.reported_value,
    failures.reason_code,
    failures.expected_value * quotes.split_factor as expected_value
from failures
inner join quotes using (instrument_id, date)
