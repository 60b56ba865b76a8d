with ablated_bands as (
    {{ read_task_output('int_series_ablations', 'bands') }}
),

ablated_losses as (
    select
        *,
        {{ compute_pinball_loss() }} as loss
    from ablated_bands
),

losses as (
    select * from {{ ref('int_daily_losses') }}
)

-- Unlike a sum of doubles, a sum of decimals does not depend on the order of its terms.
select
    study,
    spread,
    ablated_losses.feature,
    contract_year,
    sum(if(ablated_losses.has_series, ablated_losses.loss, losses.loss)::decimal(38, 12))
        as loss_with,
    sum(if(ablated_losses.has_series, losses.loss, ablated_losses.loss)::decimal(38, 12))
        as loss_without,
    sum(losses.seasonal_loss::decimal(38, 12)) as seasonal_loss
from ablated_losses
inner join losses using (study, spread, contract_year, date, model)
group by all
