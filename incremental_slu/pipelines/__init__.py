"""Joins recognition to understanding: the diff, the policy, sessions, events and domains."""
