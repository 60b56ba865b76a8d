select
    date as _as_of,
    feature,
    feature_value,
    is_outside_training as _is_outside,
    contribution as effect,
    cumulative_contribution as level,
    if(waterfall_step = 1, level, level - effect) as _start,
    greatest(_start, level) as _right,
    case when waterfall_step = 1 then 'Level' when effect > 0 then 'Raises' else 'Lowers' end
        as _kind
from outlook_contributions
where study = $study and spread = $spread and contract_year = $contract_year
    and date <= $market_date
qualify date = max(date) over ()
order by waterfall_step
