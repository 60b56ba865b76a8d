-- One row for each of a merge's two branches. A branch that ends in a leaf has its series.
with branches as (
    select
        *,
        unnest([left_id, right_id]) < $series_count as is_leaf,
        unnest([left_position, right_position]) as branch_position,
        unnest([left_height, right_height]) as start_height
    from dendrograms
    where study = $study and method = $method
)

select
    branches.step,
    branches.height,
    branches.series_count,
    clusters.series,
    clusters.cluster,
    branches.branch_position as _position,
    branches.right_position as _right_position,
    branches.start_height as _start
from branches
left join clusters
    on branches.study = clusters.study and branches.method = clusters.method
        and branches.is_leaf and branches.branch_position = clusters.leaf_position
order by branches.step, branches.branch_position
