"""The one exception that means "the input is at fault", as opposed to a fault in this library."""


class InputError(ValueError):
    """A file, folder or argument cannot be used. The message names it and the cause."""
