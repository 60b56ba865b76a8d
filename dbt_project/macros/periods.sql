{#
    A period index numbers weekdays, weeks, months, quarters or years with consecutive integers.
    Weekdays and weeks count from 0001-01-01, a Monday. A weekend has the next Monday's index.
#}
{% macro get_period_index(date, frequency) -%}
    {%- set day_index = '(' ~ date ~ " - date '0001-01-01')" -%}
    case {{ frequency }}
        when 'weekday' then {{ day_index }} // 7 * 5 + least({{ day_index }} % 7, 5)
        when 'week' then {{ day_index }} // 7
        when 'month' then year({{ date }}) * 12 + month({{ date }}) - 1
        when 'quarter' then year({{ date }}) * 4 + quarter({{ date }}) - 1
        when 'year' then year({{ date }})
    end::integer
{%- endmacro %}

{% macro get_period_start_date(period, frequency) -%}
    case {{ frequency }}
        when 'weekday' then date '0001-01-01' + ({{ period }} // 5 * 7 + {{ period }} % 5)::integer
        when 'week' then date '0001-01-01' + ({{ period }} * 7)::integer
        when 'month' then make_date({{ period }} // 12, {{ period }} % 12 + 1, 1)
        when 'quarter' then make_date({{ period }} // 4, {{ period }} % 4 * 3 + 1, 1)
        when 'year' then make_date({{ period }}, 1, 1)
    end
{%- endmacro %}
