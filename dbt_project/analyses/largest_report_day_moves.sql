-- The 20 largest spread moves on a WASDE release day, with the revision of US ending stocks.
select
    commodity,
    report_date,
    label,
    move,
    us_stocks_revision_mmt,
    switches_year
from {{ ref('report_day_moves') }}
where days_to_expiry between 15 and 365
qualify row_number() over (partition by commodity, report_date order by abs(move) desc, label) = 1
order by abs(move) desc
limit 20
