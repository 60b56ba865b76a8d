select
    label as pair,
    value,
    carry_per_month,
    cost_per_month,
    net_per_month,
    pct_full_carry,
    seasonal_percentile_of_carry,
    probability_of_wider_carry,
    waiting_paid_years,
    waiting_years,
    concat_ws('; ', nullif(method, 'model'), if(has_no_volume, 'a leg untraded', null)) as message,
    split_part(label, '/', 1) as _hedge,
    roll_by_date as _roll_by_date,
    cost_source as _cost_source,
    price_unit as _unit,
    net_per_month > 0 as _is_marked
from roll_board
where study = $study and date = $as_of
order by roll_by_date, months
