select
    revised.label as pair,
    revised.p10,
    revised.p50,
    revised.p90,
    revised.p50 - settled.p50 as shift,
    settle_date,
    revised.date as _as_of
from spread_board as revised
inner join spread_board as settled using (study, spread, contract_year, settle_date)
where study = $study and revised.date = $market_date and settled.date = $as_of
    and revised.date > settled.date and revised.p50 is not null
order by revised.days_to_expiry, revised.far_delivery_date, spread
