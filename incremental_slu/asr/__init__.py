"""Audio to partial hypotheses: Kaldi model files, features, network, graph and search."""
