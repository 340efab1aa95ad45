"""Text normalisation: written forms to spoken words, and spoken numbers back to values."""
