"""One reader for each format of corpus. `harvest.sources` chooses among them."""
