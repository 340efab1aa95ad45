"""Corpora, metrics and the staged recipes that make the embedded models."""
