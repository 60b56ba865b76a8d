-- The contributions to the latest carryout median, by descending absolute value.
select
    study,
    spread,
    contract_year,
    feature,
    feature_value,
    round(contribution, 2) as contribution,
    is_outside_training
from {{ ref('outlook_contributions') }}
qualify date = max(date) over (partition by study)
order by study asc, spread asc, contract_year asc, abs(contribution) desc
