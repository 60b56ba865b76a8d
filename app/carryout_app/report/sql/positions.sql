select
    date,
    available_date,
    open_interest,
    managed_money_long - managed_money_short as net_position
from positions
where commodity = $commodity and available_date between $as_of - 3 * 365 and $as_of
order by date
