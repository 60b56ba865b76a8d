with quoted_contracts as (
    select distinct
        commodity,
        month_code,
        contract_year,
        make_date(contract_year, {{ get_month_number('month_code') }}, 1) as delivery_month
    from {{ ref('futures_prices') }}
),

commodities as (
    select * from {{ ref('stg_commodities') }}
),

contract_dates as (
    select * from {{ ref('stg_contract_dates') }}
)

select
    quoted_contracts.commodity,
    quoted_contracts.month_code,
    quoted_contracts.contract_year,
    strftime(quoted_contracts.delivery_month, '%b%y') as label,
    quoted_contracts.contract_year - (
        month(quoted_contracts.delivery_month)
        < {{ get_month_number('commodities.crop_year_first_month_code') }}
    )::integer as market_year,
    contract_dates.first_notice_date,
    contract_dates.first_delivery_date,
    contract_dates.last_trade_date,
    commodities.price_unit
from quoted_contracts
inner join commodities on quoted_contracts.commodity = commodities.commodity
inner join contract_dates
    on
        quoted_contracts.commodity = contract_dates.commodity
        and quoted_contracts.month_code = contract_dates.month_code
        and quoted_contracts.contract_year = contract_dates.contract_year
order by quoted_contracts.commodity, quoted_contracts.delivery_month
