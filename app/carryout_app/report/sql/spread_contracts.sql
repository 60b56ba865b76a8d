-- The last settle of each contract year. The board ends at first notice, and has no later ones.
with quotes as (
    select * from calendar_spreads
    where commodity = $commodity and spread = $spread and $expression is null
    union all by name
    select * from spread_prices
    where study = $study and spread = $spread and $expression is not null
),

board as (
    select
        contract_year,
        max(date) as last_date,
        count(p50) filter (date <= $as_of) > 0 as has_band,
        count(p50) > 0 as has_scenarios,
        arg_max(no_band_reason, date) filter (date <= $as_of) as no_band_reason,
        any_value(first_notice_date) as first_notice_date
    from spread_board
    where commodity = $commodity and study is not distinct from $study and spread = $spread
        and date <= $market_date
    group by contract_year
),

seasonal as (
    select * from seasonal_bands
    where commodity = $commodity and spread = $commodity_spread
)

select
    board.*,
    quotes.label as pair,
    date as settle_date,
    quotes.days_to_expiry,
    quotes.value,
    quotes.pct_full_carry,
    seasonal.percentile,
    seasonal.percentile_of_carry,
    quotes.value - lag(quotes.value) over (partition by contract_year order by date) as change
from quotes
inner join board using (contract_year)
left join seasonal using (contract_year, date)
where date <= $as_of
qualify date = max(date) over (partition by contract_year)
order by board.last_date desc, contract_year asc
