"""The second pass: a larger recognizer reads a request's free text again, after the fact."""
