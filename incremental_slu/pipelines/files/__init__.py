"""Audio files, pipes and Kaldi data directories, decoded singly or many at once."""
