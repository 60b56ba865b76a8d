{# The mean pinball loss of columns p10 to p90 against column actual. #}
{% macro compute_pinball_loss() -%}
    list_avg(list_transform(
        list_zip({{ get_quantile_levels() }}, [p10, p25, p50, p75, p90]),
        lambda pair: (actual - pair[2]) * (pair[1] - (actual < pair[2])::integer)
    ))
{%- endmacro %}

{#
    Select 1,000 bootstrap resamples of the distinct contract years of each group of `relation`: a
    row per draw, with `group_columns`, resample_id and contract_year. The random number generator
    is md5, which gives the same sequence on every machine.
#}
{% macro resample_contract_years(relation, group_columns) -%}
    select
        populations.* exclude (contract_years),
        resamples.resample_id,
        populations.contract_years[(
            1 + md5_number_lower(resamples.resample_id || ':' || draws.draw_index)
            % len(populations.contract_years)
        )::integer] as contract_year
    from (
        select
            {{ group_columns | join(', ') }},
            list_sort(list(distinct contract_year)) as contract_years
        from {{ relation }}
        group by all
    ) as populations
    cross join generate_series(1, 1000) as resamples (resample_id)
    cross join generate_series(1, len(populations.contract_years)) as draws (draw_index)
{%- endmacro %}

{# The bounds of a 90% percentile interval of `statistic` over the resamples, as a list. #}
{% macro compute_bootstrap_bounds(statistic) -%}
    quantile_cont({{ statistic }}, [0.05, 0.95])
{%- endmacro %}

{#
    A bootstrap interval from n years is too narrow by sqrt(n / (n - 1)) times the ratio of
    Student's t to the normal quantile. The second factor below is that ratio, to within 0.5%.
    Under 5 years there is no interval: every year has the same sign by chance too often, and a
    bootstrap cannot detect that.
#}
{% macro compute_width_factor(year_count) -%}
    if(
        {{ year_count }} >= 5,
        sqrt({{ year_count }} / ({{ year_count }} - 1)) * (1 + 1 / ({{ year_count }} - 1.6)),
        null
    )
{%- endmacro %}
