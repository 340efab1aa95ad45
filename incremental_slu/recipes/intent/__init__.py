"""Shivakumar et al.'s incremental intent detection: `atis`, `snips`, `fmtod` and `home`."""
