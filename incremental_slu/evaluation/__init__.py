"""What users run on their own data: `evaluate`, `profile`, labelled recordings and the metrics."""
