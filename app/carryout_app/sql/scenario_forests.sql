-- Parameters: $1 study, $2 spread, $3 contract_year.
select
    forest,
    features,
    classes,
    nodes
from outlook_forests
where study = $1 and spread = $2 and contract_year = $3
