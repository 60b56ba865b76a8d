with fits as (
    {{ read_task_output('int_risk_fits', 'models') }}
),

model_years as (
    select distinct
        fits.commodity,
        fits.model_group,
        fits.is_deferred,
        fits.horizon,
        year(trading_days.date)::integer as year
    from fits
    inner join {{ ref('int_trading_days') }} as trading_days using (commodity)
    where fits.fit_year = 0 and dayofyear(trading_days.date) = 1
)

select
    model_years.*,
    make_date(model_years.year, 1, 1) as date,
    fits.fit_year,
    fits.offsets,
    fits.scale_coefficients,
    fits.shift_coefficients,
    fits.skew_coefficients
from model_years
asof inner join fits
    on
        model_years.commodity = fits.commodity
        and model_years.model_group = fits.model_group
        and model_years.is_deferred = fits.is_deferred
        and model_years.horizon = fits.horizon
        and model_years.year >= fits.fit_year
