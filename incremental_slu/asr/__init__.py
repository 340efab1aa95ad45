"""Audio to partial transcripts: Kaldi model files, features, network, graph and search."""
