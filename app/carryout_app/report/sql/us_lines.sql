-- In about the order of USDA's tables: area, supply, use, stocks and price.
select
    report_date,
    attribute as line,
    market_year as crop_year,
    unit,
    prior_value,
    value as current_value,
    revision
from balance_sheets
where wasde_commodity = $subject
order by
    market_year desc,
    coalesce(list_position(
        [
            'planted', 'harvested', 'yield', 'beginning_stocks', 'production', 'imports',
            'supply_total', '', 'domestic_total', 'exports', 'exports_total', 'use_total',
            'ending_stocks', 'farm_price', 'farm_price_low', 'farm_price_high'
        ],
        replace(attribute, 'area_', '')
    ), 8) asc,
    attribute asc,
    report_date asc
