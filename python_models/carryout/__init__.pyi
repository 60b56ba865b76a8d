from .trees.dependence import partial_dependence as partial_dependence
from .trees.effects import fingerprint as fingerprint
from .trees.explanation import explain as explain
from .trees.forest import Forest as Forest
from .trees.permutation import permutation_importance as permutation_importance
from .trees.shap import expected_value as expected_value
from .trees.shap import shap_values as shap_values
