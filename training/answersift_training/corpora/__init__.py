"""One reader for each format of the public corpora."""
