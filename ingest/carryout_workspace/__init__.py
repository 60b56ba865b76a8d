"""The workspace: its paths, lock, settings, exchange calendars and published database."""
