with features as (
    select * from {{ ref('study_features') }}
),

ratios as (
    select * from {{ ref('stock_to_usage') }}
),

-- USDA projects a class's new crop from July, so until then its newest year stands in.
feature_values as (
    select
        features.study,
        ratios.report_date,
        ratios.market_year,
        features.feature,
        if(features.wasde_class is null, ratios.ratio, class_ratios.ratio) as feature_value
    from features
    inner join ratios on features.commodity = ratios.commodity and features.region = ratios.region
    asof left join ratios as class_ratios
        on features.wasde_class = class_ratios.commodity
            and ratios.report_date = class_ratios.report_date
            and ratios.market_year >= class_ratios.market_year
)

select
    study,
    report_date,
    market_year,
    list({ 'feature': feature, 'value': feature_value } order by feature) as features
from feature_values
where feature_value is not null
group by all
