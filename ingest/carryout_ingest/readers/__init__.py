"""One reader per file layout. `dispatch.read_file` selects the one that matches."""
