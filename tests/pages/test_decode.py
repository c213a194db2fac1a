import codecs
import gzip
import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline.model.source import PageError, RawPage
from fiex_pipeline.pages.decode import to_utf8
from fiex_pipeline.sources.compression import MAX_PAGE_BYTES

PORTUGUESE = "Fogão 4 bocas à vista, 15,6” — preço € 1.299"
RUSSIAN = "Телевизор с доставкой, цена со скидкой, есть в наличии"
JAPANESE = "ノートパソコンの価格は税込みで送料無料です"


def page(text, head=""):
    return f"<html><head>{head}</head><body>{f'<p>{text}</p>' * 3}</body></html>"


def decoded(content, charset=None, kind="html"):
    return to_utf8(RawPage("page", content, kind, charset)).decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_beats_every_label(encoding):
    html = page(PORTUGUESE, '<meta charset="koi8-r">')
    assert decoded(f"\ufeff{html}".encode(encoding), "shift_jis") == html


def test_utf8_beats_a_wrong_label():
    html = page(PORTUGUESE, '<meta charset="iso-8859-1">')
    assert decoded(html.encode(), "iso-8859-1") == html


def test_a_few_broken_bytes_cost_only_themselves():
    html = page(PORTUGUESE, '<meta charset="utf-8"><!--?-->')
    assert decoded(html.encode().replace(b"?", b"\xe9")) == html.replace("?", "\ufffd")


@pytest.mark.parametrize(
    ("text", "head", "encoding"),
    [
        (PORTUGUESE, "<meta charset=ISO-8859-1>", "cp1252"),
        (PORTUGUESE, '<meta charset="nonsense">', "cp1252"),
        ("€ 5", '<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-15">', "iso8859-15"),
        ("ж", f'<script>{" " * 9000}</script><meta charset="koi8-r">', "koi8-r"),
        (JAPANESE, '<meta charset="x-sjis">', "cp932"),
        (JAPANESE, '<meta charset="euc-jp">', "euc-jp"),
        ("联想笔记本电脑", '<meta charset="gb2312">', "gb18030"),
    ],
    ids=lambda value: value[-24:],
)
def test_declared_encodings(text, head, encoding):
    assert decoded(page(text, head).encode(encoding)) == page(text, head)


def test_the_header_beats_the_meta_tag():
    html = page(RUSSIAN, '<meta charset="koi8-r">')
    assert decoded(html.encode("cp1251"), "windows-1251") == html


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PORTUGUESE, "cp1252"),
        ("Kühlschrank weiß, Größe M, 499,00\xa0€", "cp1252"),
        ("Pralka ładowana od góry 1299 zł, dostępność: wysyłka dziś", "cp1250"),
        ("Çamaşır makinesi, ücretsiz kargo değil, şimdi satın alın", "cp1254"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        (JAPANESE, "cp932"),
        ("这是联想的笔记本电脑，价格优惠，全国包邮，现在可以购买", "gb18030"),
        ("삼성전자 노트북 가격은 무료배송입니다", "cp949"),
    ],
)
def test_undeclared_legacy_encodings(text, encoding):
    assert decoded(page(text).encode(encoding)) == page(text)


def test_gzip_is_known_by_content_in_members_or_twice_over():
    html = page(PORTUGUESE).encode()
    for packed in gzip.compress(html[:50]) + gzip.compress(html[50:]), gzip.compress(gzip.compress(html)):
        assert decoded(packed) == html.decode()


def test_stray_nuls_are_dropped():
    assert decoded(page("T\0V").encode()[:40] + b"</body>").count("TV") == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "empty"),
        (gzip.compress(b""), "empty"),
        (b"%PDF-1.7 ...", "binary: it is a PDF"),
        (bytes(5000), "binary"),
        (random.Random(1).randbytes(5000), "binary"),
        (gzip.compress(page(RUSSIAN).encode())[:-20], "truncated"),
        (b"<html><body><div><p>TV</p><p>R$ 1.2", "truncated"),
        (b'<!DOCTYPE html><a href="/p', "truncated"),
        (b"\x1f\x8b\x08" + b"\xff" * 50, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_page_is_refused_with_its_cause(content, cause):
    with pytest.raises(PageError, match=f"^{cause}"):
        decoded(content)


@pytest.mark.parametrize(
    "html",
    [
        "<html><p>TV<p>R$ 5",
        "<html><body><h1>TV</h1><p>R$ 5",
        "<html><div><p>TV</p>",
        "<b>TV</b> R$ 5",
        "<html><p>TV</p></html> R$ 5",
    ],
)
def test_missing_end_tags_are_not_truncation(html):
    assert decoded(html.encode()) == html


def test_a_bomb_is_refused_in_bounded_memory():
    bomb = gzip.compress(b" " * 2**22) * 1000
    tracemalloc.start()
    with pytest.raises(PageError, match="64 MB"):
        decoded(bomb)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * MAX_PAGE_BYTES


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from([b"", b"\xff\xfe", b"\x1f\x8b", b"<meta charset=big5>", b"<meta charset=hz-gb-2312>"]),
    st.binary(),
    st.sampled_from([None, "utf-16", "base64", "x-user-defined", "iso-2022-kr", "\0"]),
)
def test_any_bytes_give_clean_utf8_or_a_page_error(start, rest, charset):
    try:
        assert "\0" not in decoded(start + rest, charset)
    except PageError as error:
        assert str(error).partition(":")[0] in {"empty", "binary", "truncated", "damaged"}
