from pageseg.errors import InputError


class AmbiguousValueError(InputError):
    """A text can be read in two ways, and its page does not say which. The message names both."""
