"""Addresses, resolved as a browser resolves them (the WHATWG URL standard)."""

# Ends the address of a rendered page that was saved before all its offers had loaded.
UNFINISHED = "#fiex-unfinished"


def resolve(base: str | None, link: str | None) -> str | None:
    """The link made absolute. One that already is, or that cannot be, stays as written.

    >>> resolve("https://archive.example/web/2020/https://shop.example/c/", "p/0")
    'https://archive.example/web/2020/https://shop.example/c/p/0'
    """
    if not link or not base or link.startswith(("https://", "http://")):
        return link
    from ada_url import join_url

    try:
        return join_url(base, link)
    except ValueError:
        return link


def is_absolute(url: str | None) -> bool:
    return (resolve(url, "/") or "").startswith(("https://", "http://"))
