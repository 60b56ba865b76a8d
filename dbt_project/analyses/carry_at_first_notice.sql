-- Each modelled spread's percentage of full carry on its last day before first notice.
select
    study,
    spread,
    label,
    settle_date,
    value,
    round(pct_full_carry) as pct_full_carry
from {{ ref('spread_board') }}
where p50 is not null and first_notice_date - settle_date <= 5
qualify date = max(date) over (partition by study, spread, contract_year)
order by study, spread, contract_year
