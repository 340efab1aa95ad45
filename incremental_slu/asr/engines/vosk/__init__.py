"""The vosk engine: classic Kaldi's online lattice decoder, in a child process."""
