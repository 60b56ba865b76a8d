"""The schema of studies.yml, its defaults and the built-in reference data."""
