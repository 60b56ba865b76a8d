select
    loadings.feature_label as feature,
    'PC' || loadings.component as component,
    loadings.loading as measure
from pca_loadings as loadings
inner join pca_variance using (study, component)
where study = $study and pca_variance.is_kept
order by loadings.component asc, loadings.loading desc, loadings.feature_label asc
