"""`incremental-slu serve`: one process speaks the protocols, and workers do the decoding."""
