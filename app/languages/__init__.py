"""The languages that visitors read, and their gettext catalogues."""


def phrase(english: str) -> str:
    """Marks words for the catalogues, where they are not declared and do not go straight to `Wording.of`."""
    return english
