"""The exceptions that mean "the input is at fault", as opposed to a fault in this library."""


class InputError(ValueError):
    """A file, folder or argument cannot be used. The message names it and the cause."""


class UnsupportedError(InputError):
    """A valid Kaldi model has a part that the fast engine lacks. The vosk engine may run it."""
