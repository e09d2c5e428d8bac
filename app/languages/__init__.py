"""The languages that visitors read, and their gettext catalogues."""


def phrase(english: str) -> str:
    """Marks words for the catalogues. A literal that goes straight to `Wording.tr` needs no mark."""
    return english
