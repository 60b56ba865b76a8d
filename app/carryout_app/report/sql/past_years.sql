-- spread_prices lacks the calendar spreads that no study models.
with quotes as (
    select * from calendar_spreads
    where commodity = $commodity
    union all by name
    select * from spread_prices
    where study = $study and $expression is not null
)

select
    label as pair,
    date,
    days_to_expiry,
    value,
    pct_full_carry,
    case $contract_year - contract_year
        when 0 then 'This year' when 1 then 'Last year' else 'Earlier years'
    end as category
from quotes
where spread = $spread and date <= $market_date
    and contract_year between $contract_year - 10 and $contract_year
    and days_to_expiry <= greatest($max_days_to_expiry, $days_to_expiry + 90)
order by contract_year, date
