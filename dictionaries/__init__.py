"""One reader for each dictionary format, each yielding the same records."""
