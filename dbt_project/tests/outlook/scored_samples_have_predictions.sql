-- Returns the settled samples of a scored contract year that lack any of their 4 rows in
-- spread_outlook (one per model) or their 10 rows in decile_probabilities. A sample with no WASDE
-- report has 2 rows, seasonal and price_only, and no deciles.
with scored_samples as (
    select samples.*
    from {{ ref('spread_samples') }} as samples
    semi join {{ ref('int_outlook_quantiles') }} using (study, spread, contract_year)
    where samples.value is not null
),

model_counts as (
    select
        study,
        spread,
        contract_year,
        date,
        count(*) as row_count
    from {{ ref('spread_outlook') }}
    group by all
),

decile_counts as (
    select
        study,
        spread,
        contract_year,
        date,
        count(*) as row_count
    from {{ ref('decile_probabilities') }}
    group by all
)

select
    study,
    spread,
    contract_year,
    date
from scored_samples
left join model_counts using (study, spread, contract_year, date)
left join decile_counts using (study, spread, contract_year, date)
where
    if(
        scored_samples.report_date is null,
        model_counts.row_count = 2 and decile_counts.row_count is null,
        model_counts.row_count = 4 and decile_counts.row_count = 10
    ) is not true
