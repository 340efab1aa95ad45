"""Verification: whether a candidate accounts for all that was said, and has all that it needs."""
