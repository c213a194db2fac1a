"""Barcodes, however they are written, as GTINs. python-stdnum is imported late because it is slow to load."""

import re

_DIGITAL_LINK = re.compile(r"https?://[^?#]*?/(?:01|gtin)/([0-9]{8,14})(?:[/?#].*)?")
_SEPARATORS = re.compile(r"[ .'-]")
_CODE = re.compile(r"[0-9]{8,14}|[0-9]{9}X")
_LENGTHS = (8, 12, 13, 14)
# GS1 prefixes of 13-digit numbers that name no product worldwide: a store's or a company's own numbers,
# coupons, refund receipts and examples.
_RESTRICTED_PREFIXES = ("02", "04", "2", "05", "99", "981", "982", "983", "984", "980", "952")
_RESTRICTED_SHORT_PREFIXES = ("0", "2")  # of 8-digit numbers


def read_gtin(written: str | None) -> str | None:
    """The digits of a GTIN whose check digit is right. An ISBN-10, a UPC-E or a Digital Link is converted.

    >>> read_gtin("978-0-306-40615-7"), read_gtin("9780306406158"), read_gtin("00000000")
    ('9780306406157', None, None)
    >>> read_gtin("0-306-40615-2"), read_gtin("04252614"), read_gtin("https://id.example/01/04006381333931")
    ('9780306406157', '042100005264', '04006381333931')
    """
    text = (written or "").strip()
    link = _DIGITAL_LINK.fullmatch(text)
    code = link[1] if link else _SEPARATORS.sub("", text.removesuffix(".0")).upper()
    if not _CODE.fullmatch(code) or not code.strip("0"):
        return None
    from stdnum import ean, isbn

    if len(code) == 10 and isbn.is_valid(code):
        return str(isbn.to_isbn13(code))
    if len(code) == 8 and code[0] == "0":
        forms = [_expanded_upc_e(code), code]
    else:
        forms = [code if len(code) in _LENGTHS else code.zfill(12)]  # a spreadsheet drops the zeros in front
    return next((form for form in forms if form.isdigit() and ean.is_valid(form)), None)


def is_restricted(gtin: str) -> bool:
    """Whether it is an in-store, coupon or refund code, which two stores may give to different things.

    >>> is_restricted("2000000000015"), is_restricted("24005159"), is_restricted("4006381333931")
    (True, True, False)
    """
    digits = gtin.zfill(14)[1:]
    if digits.startswith("00000"):
        return digits[5:].startswith(_RESTRICTED_SHORT_PREFIXES)
    return digits.startswith(_RESTRICTED_PREFIXES)


def global_gtin(written: str | None) -> str | None:
    """The number in 14 digits, if it names the same product in every store.

    >>> global_gtin("4006381333931"), global_gtin("36000291452"), global_gtin("1234567890128")
    ('04006381333931', '00036000291452', None)
    """
    gtin = read_gtin(written)
    if not gtin or is_restricted(gtin):
        return None
    body = gtin[:-1].lstrip("0")
    is_placeholder = len(set(body)) < 2 or len(body) < 6 or body in "1234567890123"
    return None if is_placeholder else gtin.zfill(14)


def _expanded_upc_e(code: str) -> str:
    """A UPC-E is a UPC-A without a run of zeros. Its seventh digit says where they were."""
    body, place, check = code[:6], code[6], code[7]
    if place in "012":
        return f"{body[:3]}{place}0000{body[3:]}{check}"
    if place in "34":
        return f"{body[: int(place) + 1]}00000{body[int(place) + 1 :]}{check}"
    return f"{body}0000{place}{check}"
