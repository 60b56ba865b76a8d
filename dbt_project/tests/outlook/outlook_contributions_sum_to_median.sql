-- Returns the days whose contributions, or last cumulative contribution, differ from the
-- carryout median. A day that only one side has fails too.
with totals as (
    select
        study,
        spread,
        contract_year,
        date,
        sum(contribution) as total,
        arg_max(cumulative_contribution, waterfall_step) as last_cumulative,
        1e-9 * (1 + sum(abs(contribution))) as tolerance
    from {{ ref('outlook_contributions') }}
    group by all
),

medians as (
    select * from {{ ref('int_outlook_quantiles') }}
    where model = 'carryout'
)

select
    study,
    spread,
    contract_year,
    date
from medians
full join totals using (study, spread, contract_year, date)
where (
    abs(totals.total - medians.p50) <= totals.tolerance
    and abs(totals.last_cumulative - medians.p50) <= totals.tolerance
) is not true
