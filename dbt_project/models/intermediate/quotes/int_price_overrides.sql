with overrides as (
    select * from {{ ref('stg_price_overrides') }}
),

instruments as (
    select distinct
        instrument_id,
        instrument,
        commodity,
        month_code,
        contract_year
    from {{ ref('int_quote_sources_ranked') }}
)

select
    overrides.series,
    overrides.date,
    overrides.value,
    instruments.instrument_id
from overrides
left join instruments
    on overrides.series = instruments.instrument or (
            overrides.commodity = instruments.commodity
            and overrides.month_code = instruments.month_code
            and ends_with(instruments.contract_year::varchar, overrides.year_digits)
            and instruments.contract_year - year(overrides.date)
            between -1 and 10 ** len(overrides.year_digits) / 2 + 3
        )
qualify
    row_number() over (
        partition by
            instruments.instrument_id, overrides.date,
            if(instruments.instrument_id is null, overrides.series, '')
        order by overrides.list_index desc
    ) = 1
