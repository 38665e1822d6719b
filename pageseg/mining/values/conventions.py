from dataclasses import dataclass


@dataclass(frozen=True)
class Conventions:
    """How a page writes its values. An empty text means that it is not known."""

    locale: str = ""
    """Such as `de` or `en-gb`."""
    country: str = ""
    """Of the site, in lower case."""
    decimal: str = ""
    """The decimal sign that its own prices show, which counts for more than the locale's."""
    currency: str = ""
    """The ISO code that it states."""
    date_order: str = ""
    """`dm` or `md`, where its own dates show it."""

    @property
    def region(self) -> str:
        """The language with the site's country, such as `de-ch`."""
        language = self.locale.partition("-")[0]
        return f"{language}-{self.country}" if language and self.country else self.locale


MACHINE = Conventions(decimal=".")
"""Of JSON, meta tags and microdata attributes."""
