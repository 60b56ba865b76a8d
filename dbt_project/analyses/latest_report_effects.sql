-- The latest WASDE's effect on each median, split into revisions and the switch of crop year.
select
    study,
    spread,
    contract_year,
    report_date,
    round(sum(revision_effect), 2) as revision_effect,
    round(sum(switch_effect), 2) as switch_effect,
    arg_max(feature, abs(revision_effect)) as largest_effect_feature
from {{ ref('report_changes') }}
group by study, spread, contract_year, report_date
qualify report_date = max(report_date) over (partition by study)
order by study, spread, contract_year
