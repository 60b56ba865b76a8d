"""The series that the settings require, and that `carryout fetch` therefore downloads."""

from fnmatch import fnmatchcase

from carryout_workspace.settings.studies import PanelStudy, Settings

GLOB_CHARACTERS = frozenset("*?[")


def list_required_series(settings: Settings) -> set[str]:
    """Return the short rates, and the series that a study names without a glob or an exclusion."""
    names = set(settings.interest.short_rates)
    for study in settings.studies.values():
        excluded_patterns = study.exclude if isinstance(study, PanelStudy) else []
        names.update(
            name
            for name in study.series
            if not any(fnmatchcase(name, pattern) for pattern in excluded_patterns)
        )
    return {name for name in names if GLOB_CHARACTERS.isdisjoint(name)}
