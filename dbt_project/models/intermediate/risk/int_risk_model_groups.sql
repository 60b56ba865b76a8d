select distinct
    contracts.commodity,
    contracts.model_group,
    ranges.is_deferred,
    unnest({{ get_risk_horizons().keys() | list }}) as horizon
from {{ ref('int_risk_contracts') }} as contracts
cross join (values (false), (true)) as ranges (is_deferred)
