{#
    The regressors of the risk model, as a list whose first element is the constant 1. The row needs
    the columns of int_risk_features, and `day_count`: the trading days of the forecast.
#}
{% macro list_risk_terms() -%}
    {%- set crosses = 'crosses_crop_year::integer' -%}
    {%- set log_months = 'ln(month_count)' -%}
    {#- Each is 1 at first notice and decays away from it, on the forecast's first or last day. -#}
    {%- set starts_in_weeks = 'exp(-days_to_notice / 20)' -%}
    {%- set starts_in_months = 'exp(-days_to_notice / 100)' -%}
    {%- set ends_near_notice = 'exp((day_count - days_to_notice) / 8)' -%}
    {%- set delivery_terms = [
        starts_in_weeks, starts_in_months, ends_near_notice,
        compute_notice_exposure(12), compute_notice_exposure(40)
    ] -%}
    {%- set plain_terms = delivery_terms + [
        'ln(day_count)', 'ln(days_to_notice)', compute_notice_exposure(4), log_months, crosses,
        'fast_volatility_ratio', 'slow_volatility_ratio', 'week_volatility_ratio', 'relative_scale',
        'front_volatility_ratio', 'front_volatility_trend', 'relative_front_volatility',
        'carry', 'greatest(carry, 0)', 'front_carry', 'curve_carry', 'level',
        'day_move', 'week_move', 'month_move', 'abs(month_move)', 'fast_trend', 'slow_trend',
        'curve_week_move', 'curve_month_move',
        'sin(2 * pi() * notice_day_of_year / 365.25)', 'sin(4 * pi() * notice_day_of_year / 365.25)',
        'cos(2 * pi() * notice_day_of_year / 365.25)', 'cos(4 * pi() * notice_day_of_year / 365.25)'
    ] -%}
    {%- set annual_waves = list_seasonal_waves(1) + list_seasonal_waves(2) -%}
    {%- set quarterly_waves = list_seasonal_waves(3) + list_seasonal_waves(4) -%}
    {%- set factor_pairs = [
        (['1'], plain_terms + annual_waves + quarterly_waves + list_seasonal_waves(12)),
        ([crosses, 'carry'], delivery_terms + annual_waves),
        ([log_months], annual_waves),
        ([starts_in_months], annual_waves + quarterly_waves),
        ([ends_near_notice], [
            log_months, 'relative_scale', 'fast_volatility_ratio', 'front_volatility_ratio',
            'level', 'month_move', 'front_carry', 'curve_carry'
        ])
    ] -%}
    {%- set terms = ['1::real'] -%}
    {%- for left_factors, right_factors in factor_pairs -%}
        {%- for left in left_factors -%}
            {%- for right in right_factors -%}
                {%- do terms.append('((%s) * (%s))::real' % (left, right)) -%}
            {%- endfor -%}
        {%- endfor -%}
    {%- endfor -%}
    [{{ terms | join(', ') }}]
{%- endmacro %}

{# The mean of exp(-trading days to first notice / `decay_days`) over the days of the forecast. #}
{% macro compute_notice_exposure(decay_days) -%}
    (exp((day_count - days_to_notice) / {{ decay_days }}) - exp(-days_to_notice / {{ decay_days }}))
    * {{ decay_days }} / day_count
{%- endmacro %}

{#
    Return the means, over the days of the forecast, of a sine and a cosine with `cycle_count`
    cycles a year. Those of 4 and 12 cycles locate quarterly and monthly reports.
#}
{% macro list_seasonal_waves(cycle_count) %}
    {% set half_angle = '(pi() * %d / 252 * day_count)' % cycle_count %}
    {% set angle = '2 * pi() * %d / 365.25 * day_of_year + %s' % (cycle_count, half_angle) %}
    {% set damping = '(sin(%s) / %s)' % (half_angle, half_angle) %}
    {{ return(['sin(%s) * %s' % (angle, damping), 'cos(%s) * %s' % (angle, damping)]) }}
{% endmacro %}
