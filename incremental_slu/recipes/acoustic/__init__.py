"""The recipe for the embedded acoustic model."""
