"""Words to intents, slots and boundaries: example formats, networks and training."""
