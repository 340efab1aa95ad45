"""The language side of the search: n-grams, classes, grammar, lexicon and G2P."""
