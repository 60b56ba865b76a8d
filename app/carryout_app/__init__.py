"""The user interfaces: the command line, the Python interface and the report."""
