select adjusted_rand_index
from cluster_agreement
where study = $study and other_study = $study and method = 'amplitude' and other_method = 'hrp'
