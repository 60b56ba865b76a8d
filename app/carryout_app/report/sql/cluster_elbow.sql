select
    k,
    distortion,
    silhouette,
    is_chosen
from cluster_elbow
where study = $study
order by k
