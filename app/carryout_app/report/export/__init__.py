"""Export of the pages to files, for readers without Python."""
