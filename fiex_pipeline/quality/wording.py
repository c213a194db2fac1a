"""Phrases that messages share."""


def counted(number: float, noun: str) -> str:
    """A whole number with its noun.

    >>> counted(1, "page"), counted(1200.0, "offer")
    ('1 page', '1,200 offers')
    """
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"
