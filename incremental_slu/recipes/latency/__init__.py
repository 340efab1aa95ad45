"""`profile`: how soon and how rightly a pipeline answers labelled recordings."""
