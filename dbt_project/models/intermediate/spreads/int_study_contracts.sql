with study_spreads as (
    select * from {{ ref('study_spreads') }}
),

spread_contracts as (
    select * from {{ ref('int_spread_contracts') }}
),

last_settles as (
    select * from {{ ref('int_last_settles') }}
)

select
    study_spreads.study,
    study_spreads.spread,
    spread_contracts.contract_year,
    spread_contracts.last_trade_date <= last_settles.date as is_expired
from study_spreads
inner join last_settles on study_spreads.study = last_settles.study
inner join spread_contracts
    on
        study_spreads.commodity = spread_contracts.commodity
        and study_spreads.commodity_spread = spread_contracts.spread
