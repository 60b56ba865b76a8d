{# The condition on the partition columns that selects the rows which this build recomputes. #}
{% macro get_watermark_condition() -%}
    {{ (model.config.meta.watermark_condition if model is defined) or 'true' }}
{%- endmacro %}
