"""The beam search, and the fast and vosk engines."""
