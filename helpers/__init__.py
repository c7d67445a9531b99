"""Data, pictures, live controls and checks for the workbook. It never trains a model."""

import lazy_loader

# The names are listed in __init__.pyi. Each is imported when first used, so a lesson's
# definitions load without matplotlib, ipywidgets or pandas.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
