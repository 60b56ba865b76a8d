-- Each modelled spread on the latest day: full carry, seasonal percentile and model band.
select
    study,
    label,
    settle_date,
    report_date,
    value,
    round(pct_full_carry) as pct_full_carry,
    round(seasonal_percentile, 2) as seasonal_percentile,
    round(p10, 1) as p10,
    round(p50, 1) as p50,
    round(p90, 1) as p90,
    round(record_skill, 2) as record_skill
from {{ ref('spread_board') }}
where p50 is not null
qualify date = max(date) over (partition by study)
order by study, first_notice_date, spread
