with expired_years as (
    select
        *,
        row_number() over (partition by study, spread, model order by contract_year desc)
            as recency_rank
    from {{ ref('model_scorecard') }}
    where period = 'all' and is_expired and model != 'seasonal'
)

select
    study,
    spread,
    model,
    contract_year,
    last_date,
    beats_seasonal,
    days as day_count,
    -- Unlike a sum of doubles, a sum of decimals does not depend on the order of its terms.
    (days * loss)::decimal(38, 12) as total_loss,
    (days * seasonal_loss)::decimal(38, 12) as total_seasonal_loss,
    round(days * coverage_50) as inside_50_count,
    round(days * coverage_80) as inside_80_count,
    unnest(if(recency_rank <= 5, ['all_years', 'last_5_years'], ['all_years'])) as span
from expired_years
