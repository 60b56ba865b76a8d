"""The numerical code of carryout: functions of arrays and frames, with no I/O."""

import lazy_loader

# The names in __init__.pyi are imported on first use, because importing numba, scikit-learn or shap
# takes longer than most commands take to run.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
