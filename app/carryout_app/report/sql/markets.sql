with markets as (
    select
        study,
        commodity,
        min(date) as first_date,
        max(date) as last_date
    from spread_board
    group by study, commodity
),

price_only as (
    select distinct study from study_spreads
    where band_model = 'price_only'
)

select
    markets.*,
    studies.settings,
    coalesce(study, markets.commodity || ' (no study)') as name,
    price_only.study is not null as is_price_only
from markets
left join studies using (study)
left join price_only using (study)
order by study nulls last, markets.commodity
