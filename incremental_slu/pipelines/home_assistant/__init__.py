"""Home Assistant: its WebSocket API, and the sentences by which a verified request reaches it."""
