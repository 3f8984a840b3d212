{#
    Best levels: the few values of a high-cardinality column that say most about an outcome, and a column for each.
    The documented scores are those of healthcareai's vignette. docs/best-levels.md describes every argument.

    `d` is a relation with one row an id, and `longsheet` one with any number. `id` is a column or a list of columns.

    Python renders this file too, so keep to plain Jinja. Of dbt's additions Python supplies only
    `exceptions.raise_compiler_error`, and it always passes `levels`, so it never reaches `run_query`.
#}

{# One row a chosen level, in order: level, rank, side, patients, outcome_mean, score. #}
{% macro get_best_levels(
    d, longsheet, id, groups, outcome,
    n_levels=100, min_obs=1, positive_class=none, cohesion_weight=2, method='documented'
) -%}
{%- set ids = [id] if id is string else id -%}
{{- _levels_require(n_levels is none or (n_levels is number and n_levels >= 1), 'n_levels must be 1 or more.') -}}
{{- _levels_require(min_obs is number and min_obs >= 0, 'min_obs must be a number, 0 or more.') -}}
{{- _levels_require(
    cohesion_weight is number and 0 <= cohesion_weight <= 40, 'cohesion_weight must be a number from 0 to 40.'
) -}}
{{- _levels_require(method in ['documented', 'evidence'], 'method must be documented or evidence.') -}}
with _given as (
    select
        *,
        cast(outcome as varchar) as class,
        regexp_matches(typeof(outcome), '^(VARCHAR|ENUM)') as is_text,
        {{ _levels_number('class') }} as amount
    from (select {{ _levels_ids(ids) }}, {{ _levels_name(outcome) }} as outcome from {{ d }})
),

_kind as (
    select
        bool_and(coalesce(amount in (0, 1), false)) as is_binary,
        {{ positive_class is none }} and not is_binary and bool_and(not is_text and amount is not null) as is_regression,
        count(*) filter (class is null or (not is_text and not isfinite(amount))) as missing,
        count(distinct class) as classes
    from _given
),

_outcomes as (
    select
        row_number() over () as patient,
        _given.*,
        case
            when _kind.is_regression then case when isfinite(amount) then amount end
            {%- if positive_class is none %}
            when _kind.is_binary then amount
            when class = 'Y' then 1
            {%- else %}
            when class = {{ _levels_text(positive_class) }} then 1
            when not is_text and amount = {{ _levels_number(_levels_text(positive_class)) }} then 1
            {%- endif %}
            else 0
        end as y
    from _given cross join _kind
    where id_1 is not null
),

_repeated_ids as (
    select concat_ws(' ', {{ _levels_id_aliases(ids) }}) as id
    from _outcomes
    group by {{ _levels_id_aliases(ids) }}
    having count(*) > 1
    order by id
    limit 5
),

_everyone as (
    select count(*) as n, avg(y) as mean, var_pop(y) as variance from _outcomes
),

_problem as (
    select
        case
            when _kind.missing > 0
                then concat({{ _levels_text(outcome) }}, ' is missing or infinite in ', _kind.missing,
                    ' row(s). Choose levels on rows with a known outcome.')
            when exists (from _repeated_ids)
                then concat({{ _levels_text(ids | join(', ')) }}, ' must be unique in the table of outcomes. Repeated: ',
                    (select string_agg(id, ', ' order by id) from _repeated_ids), '.')
            when _kind.classes = 1
                then concat({{ _levels_text(outcome) }}, ' has only one class or value, so no level can predict it.')
            when not _kind.is_regression and (_everyone.mean = 0 or ({{ positive_class is none }} and _kind.classes > 2))
                then concat('Set positive_class to one of the classes of ', {{ _levels_text(outcome) }}, ': ',
                    (select string_agg(class, ', ' order by class)
                    from (select distinct class from _given order by class limit 10)), '.')
        end as problem
    from _kind cross join _everyone
),

-- Repeats and amounts do not count.
_pairs as (
    select distinct _outcomes.patient, _long.level, _outcomes.y
    from (select {{ _levels_ids(ids) }}, {{ _levels_name(groups) }} as level from {{ longsheet }}) as _long
    inner join _outcomes on {{ _levels_same_id(ids, '_long', '_outcomes') }}
    where _long.level is not null
),

_levels as (
    select level, count(*) as n, avg(y) as mean, case when min(y) < max(y) then var_samp(y) end as variance
    from _pairs
    group by level
    having count(*) >= cast('{{ min_obs }}' as double)
),

{{ _levels_documented_scores(cohesion_weight) if method == 'documented' else _levels_evidence_scores(cohesion_weight) }},

-- The sides take turns, the negative one first.
_ranked as (
    select *, row_number() over (order by turn, is_positive) as rank
    from (select *, row_number() over (partition by is_positive order by merit desc, level) as turn from _scores)
)

select
    level,
    rank,
    case when is_positive then 'positive' else 'negative' end as side,
    n as patients,
    mean as outcome_mean,
    score
from _ranked
{% if n_levels is not none -%}
where rank <= cast('{{ n_levels }}' as double)
{% endif -%}
union all
select null, null, null, null, null, null from _problem
where case when problem is null then false else error(problem) end
order by rank
{%- endmacro %}


{#
    A scoring macro gives CTEs that end in `_scores`: `_levels` with is_positive, score and merit (largest first).
    A merit that comes from sums of fractions is cut to single precision, so that the order of adding breaks no tie.
#}
{% macro _levels_documented_scores(cohesion_weight) -%}
_kept as (
    select count(distinct patient) as n, avg(y) as mean, nullif(var_samp(y), 0) as variance
    from _pairs
    where level in (select level from _levels)
),

_terms as (
    select
        _levels.*,
        least(greatest(_levels.mean, 0.5 / _kept.n), 1 - 0.5 / _kept.n) as share,
        share > median(share) over () as is_above_median,
        -ln(case when is_above_median then share else 1 - share end) as loss,
        -ln(least(_levels.n, _kept.n - 0.5) / _kept.n) as rarity,
        power(loss, {{ cohesion_weight }}) * rarity as omega,
        -- A level with no spread of its own borrows everyone's, or it would score infinity however small it is.
        coalesce((_levels.mean - _kept.mean) / sqrt(coalesce(_levels.variance, _kept.variance) / _levels.n), 0) as t
    from _levels cross join _kept
),

_scores as (
    select
        _terms.*,
        case when is_regression then t > 1e-9 else is_above_median end as is_positive,
        case when is_regression then t else omega end as score,
        case when is_regression then cast(round(abs(t), 9) as float) else -omega end as merit
    from _terms cross join _kind
)
{%- endmacro %}


{# A chi-squared statistic for those with the level against everyone else: likelihood ratio, or N r² for an amount. #}
{% macro _levels_evidence_scores(cohesion_weight) -%}
_terms as (
    select
        _levels.*,
        _levels.mean - _everyone.mean > 1e-9 * sqrt(_everyone.variance) as is_positive,
        _everyone.n - _levels.n as others,
        (_everyone.n * _everyone.mean - _levels.n * _levels.mean) / others as others_mean,
        case
            when others = 0 or _everyone.variance = 0 then 0
            when is_regression
                then _levels.n * power(_levels.mean - _everyone.mean, 2) / _everyone.variance * _everyone.n / others
            else 2 * (
                _levels.n * {{ _levels_divergence('_levels.mean', '_everyone.mean') }}
                + others * {{ _levels_divergence('others_mean', '_everyone.mean') }}
            )
        end as statistic
    from _levels cross join _everyone cross join _kind
),

-- The statistic is patients times evidence a patient. cohesion_weight bends the second factor, and 2 leaves it alone.
_scores as (
    select
        *,
        n * power(greatest(round(statistic, 9), 0) / n, {{ cohesion_weight }} / 2) as score,
        case when score > 0 then cast(ln(score) as float) else cast('-inf' as float) end as merit
    from _terms
)
{%- endmacro %}


{% macro _levels_divergence(p, q) -%}
    (case when {{ p }} > 0 then {{ p }} * ln({{ p }} / {{ q }}) else 0 end
    + case when {{ p }} < 1 then (1 - {{ p }}) * ln((1 - {{ p }}) / (1 - {{ q }})) else 0 end)
{%- endmacro %}


{#
    The rows of `d`, with a column for each level. `levels` is a list, or a relation made by get_best_levels. Without
    it the levels are chosen here.
#}
{% macro add_best_levels(
    d, longsheet, id, groups, outcome=none, n_levels=100, levels=none, fill=none, fun='sum', missing_fill=none,
    min_obs=1, positive_class=none, cohesion_weight=2, method='documented'
) -%}
{%- set ids = [id] if id is string else id -%}
{{- _levels_require(levels is not none or outcome is not none, 'Give an outcome to choose levels by, or levels.') -}}
{%- if levels is sequence and levels is not string and levels is not mapping -%}
    {%- set levels = levels | unique(case_sensitive=true) | sort(case_sensitive=true) -%}
{%- else -%}
    {%- set chosen = levels if levels is not none else '(' ~ get_best_levels(
        d, longsheet, id, groups, outcome, n_levels, min_obs, positive_class, cohesion_weight, method
    ) ~ ')' -%}
    {%- set query = 'select cast(level as varchar) from ' ~ chosen ~ ' order by level' -%}
    {%- set levels = run_query(query).columns[0].values() if execute else [] -%}
    {%- if execute and not levels -%}
        {%- set _ = exceptions.warn('No level of ' ~ groups ~ ' was chosen. Lower min_obs, or check the ids.') -%}
    {%- endif -%}
{%- endif -%}
select
    _wide.*
    {{- _levels_columns(groups, levels, missing_fill) }}
from {{ d }} as _wide
left join ({{ _levels_spread(longsheet, ids, groups, levels, fill, fun) }}) as _spread
    on {{ _levels_same_id(ids, '_spread', '_wide', is_right_as_given=true) }}
{%- endmacro %}


{# One row a `grain`, with a column for each value of `spread`, or for each of `levels`, and each of `extra_cols`. #}
{% macro pivot(d, grain, spread, fill=none, fun='sum', missing_fill=none, extra_cols=[], levels=none) -%}
{%- set ids = [grain] if grain is string else grain -%}
{%- if levels is none -%}
    {%- set query -%}
        select cast(level as varchar) from (select distinct {{ _levels_name(spread) }} as level from {{ d }})
        where level is not null
        order by level
    {%- endset -%}
    {%- set levels = run_query(query).columns[0].values() if execute else [] -%}
{%- endif -%}
{%- set levels = (levels | list + extra_cols | list) | map('string') | unique(case_sensitive=true) | list -%}
select
    {% for column in ids %}_wide.id_{{ loop.index }} as {{ _levels_name(column) }}{{ ', ' if not loop.last }}{% endfor %}
    {{- _levels_columns(spread, levels, missing_fill) }}
from (
    select distinct {{ _levels_ids(ids) }}
    from {{ d }}
    where case
        {%- for column in [ids[0], spread] %}
        when {{ _levels_name(column) }} is null
            then error({{ _levels_text(column ~ ' is missing in some rows. Drop or fill them.') }})
        {%- endfor %}
        else true
    end
) as _wide
left join ({{ _levels_spread(d, ids, spread, levels, fill, fun) }}) as _spread
    on {{ _levels_same_id(ids, '_spread', '_wide') }}
{%- endmacro %}


{# Aggregates in long form and pivots last, to the columns id_1, ... and level_1, ... #}
{% macro _levels_spread(longsheet, ids, groups, levels, fill, fun) -%}
{{- _levels_require(fun is string and fun.isidentifier(), 'fun must name an aggregate, such as sum, mean or max.') }}
    with _cells as (
        select
            {{ _levels_ids(ids) }},
            cast({{ _levels_name(groups) }} as varchar) as _level,
            {{ fun }}({{ 1 if fill is none else _levels_name(fill) }}) as _cell
        from {{ longsheet }}
        where cast({{ _levels_name(groups) }} as varchar) in (
            {%- for level in levels %}{{ _levels_text(level) }}, {% endfor %}null)
        group by {{ range(1, ids | length + 2) | join(', ') }}
    )

    select * from _cells
    {%- if levels %}
    pivot (any_value(_cell) for _level in (
        {%- for level in levels %}{{ _levels_text(level) }} as level_{{ loop.index }}{{ ', ' if not loop.last }}{% endfor -%}
    ))
    {%- endif %}
{% endmacro %}


{% macro _levels_columns(groups, levels, missing_fill) -%}
{{- _levels_require(
    levels | map('string') | unique | list | length == levels | length,
    'Some levels of ' ~ groups ~ ' differ only in case, which column names cannot. Put them in one case.'
) -}}
{%- set is_plain = missing_fill is number and missing_fill | string not in ['nan', 'inf', '-inf'] -%}
{%- set absent = 'null' if missing_fill is none else missing_fill if is_plain else _levels_text(missing_fill) -%}
{%- for level in levels -%}
    ,
    coalesce(_spread.level_{{ loop.index }}, {{ absent }}) as {{ _levels_name(groups ~ '_' ~ level) }}
{%- endfor -%}
{%- endmacro %}


{# The first id column must be known. Later ones match when both are null, as index_date is where a source has none. #}
{% macro _levels_same_id(ids, left, right, is_right_as_given=false) -%}
    {%- for column in ids -%}
        {{ left }}.id_{{ loop.index }} {{ '=' if loop.first else 'is not distinct from' }} {{ right }}.
        {{- _levels_name(column) if is_right_as_given else 'id_' ~ loop.index }}{{ ' and ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}

{% macro _levels_ids(ids) -%}
    {% for column in ids %}{{ _levels_name(column) }} as id_{{ loop.index }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro _levels_id_aliases(ids) -%}
    {% for column in ids %}id_{{ loop.index }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro _levels_number(text) -%}
    case {{ text }} when 'true' then 1 when 'false' then 0 else try_cast({{ text }} as double) end
{%- endmacro %}

{% macro _levels_name(column) -%}
    "{{ column | replace('"', '""') }}"
{%- endmacro %}

{% macro _levels_text(value) -%}
    '{{ (value | lower if value is boolean else value) | replace("'", "''") }}'
{%- endmacro %}

{% macro _levels_require(condition, message) -%}
    {{ exceptions.raise_compiler_error(message) if not condition }}
{%- endmacro %}
