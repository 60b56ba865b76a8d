"""The Streamlit application.

`main.py` must not be a sibling of `report/pages/`: Streamlit runs the modules in a `pages`
directory beside its script as pages of their own.
"""
