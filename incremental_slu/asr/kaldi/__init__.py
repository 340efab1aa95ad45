"""Kaldi's files: I/O, configuration, tree, transitions, phones, FSTs and the model folder."""
