"""The errors that MoB shows to people."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""


class DamagedWork(InputError):
    """What a run stored, in order to resume, is not what MoB wrote."""
