"""Building and caching the decoding graph, HCLG."""
