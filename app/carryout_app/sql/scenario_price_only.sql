-- The commodities for which the spread is modelled without balance sheets.
-- Parameters: $1 spread, $2 study, which matches every study if null.
select distinct commodity
from study_spreads
where upper(spread) = upper($1) and study = coalesce($2, study)
qualify bool_and(band_model = 'price_only') over ()
order by commodity
