{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with quantiles as (
    select * from {{ ref('int_outlook_quantiles') }}
    where actual is not null
),

deciles as (
    select * from {{ ref('decile_probabilities') }}
),

pinball_losses as (
    select
        *,
        {{ compute_pinball_loss() }} as loss
    from quantiles
),

-- The predicted minus the observed cumulative distribution function, at each decile.
cdf_errors as (
    select
        study,
        spread,
        contract_year,
        date,
        decile,
        sum(probability - is_actual::integer) over by_decile as cdf_error,
        sum(seasonal_probability - is_actual::integer) over by_decile as seasonal_cdf_error
    from deciles
    window by_decile as (partition by study, spread, contract_year, date order by decile)
)

select
    study,
    spread,
    contract_year,
    date,
    model,
    loss,
    max(loss) filter (where model = 'seasonal') over (
        partition by study, spread, contract_year, date
    ) as seasonal_loss,
    actual between p25 and p75 as is_inside_50,
    actual between p10 and p90 as is_inside_80,
    p50 - actual as error
from pinball_losses
union all
-- The ranked probability score: the mean squared error over the nine inner decile edges.
select
    study,
    spread,
    contract_year,
    date,
    'deciles' as model,
    sum(cdf_error * cdf_error order by decile) / 9 as loss,
    sum(seasonal_cdf_error * seasonal_cdf_error order by decile) / 9 as seasonal_loss,
    null as is_inside_50,
    null as is_inside_80,
    null as error
from cdf_errors
group by study, spread, contract_year, date
