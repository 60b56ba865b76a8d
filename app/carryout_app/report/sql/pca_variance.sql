select
    'PC' || pca_variance.component as component,
    pca_variance.variance_ratio,
    pca_variance.cumulative_ratio,
    if(pca_variance.is_kept, 'Retained', 'Dropped') as category
from pca_variance
where pca_variance.study = $study and (pca_variance.is_kept or pca_variance.component <= 10)
order by pca_variance.component
