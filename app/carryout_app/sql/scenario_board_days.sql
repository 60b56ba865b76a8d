-- Each spreads study's settings, and the spreads with a band from balance sheets on its latest day.
-- A null parameter matches every value.
-- Parameters: $1 study, $2 as_of.
with latest_rows as (
    select * from spread_board
    where study = coalesce($1, study) and date <= coalesce($2, date)
    qualify date = max(date) over (partition by study)
)

select
    study,
    latest_rows.spread,
    latest_rows.contract_year,
    latest_rows.date,
    latest_rows.label,
    latest_rows.value,
    studies.settings::varchar as settings
from latest_rows
inner join studies using (study)
where latest_rows.fundamentals_p50 is not null
order by study, latest_rows.days_to_expiry, latest_rows.spread
