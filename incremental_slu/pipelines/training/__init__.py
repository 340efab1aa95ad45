"""From example files to a domain folder."""
