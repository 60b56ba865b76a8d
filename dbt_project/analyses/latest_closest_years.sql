-- The past years with the closest balance sheets on the latest day, and their later spread moves.
select
    study,
    spread,
    contract_year,
    past_year,
    past_value,
    past_final_value,
    past_final_value - past_value as move_to_expiry
from {{ ref('closest_years') }}
qualify date = max(date) over (partition by study)
order by study, spread, contract_year, rank
