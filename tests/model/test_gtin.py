import pytest

from fiex_pipeline.model.gtin import global_gtin, is_restricted, read_gtin


@pytest.mark.parametrize(
    ("written", "gtin"),
    [
        ("4006381333931", "4006381333931"),
        ("4006381333931.0", "4006381333931"),
        ("36000291452", "036000291452"),
        ("96385074", "96385074"),
        ("0-8044-2957-x", "9780804429573"),
        ("04252614", "042100005264"),
        ("01234531", "012300000451"),
        ("01234543", "012340000053"),
        ("01234565", "012345000065"),
        ("https://brand.example/p/01/04006381333931/21/77?x=1", "04006381333931"),
        ("https://brand.example/item/4006381333931", None),
        ("4006381333932", None),
        ("123456788X", None),
        ("4.00638E+12", None),
        (None, None),
    ],
)
def test_a_barcode_is_read_in_any_of_its_forms(written, gtin):
    assert read_gtin(written) == gtin


@pytest.mark.parametrize(
    "code", ["24005159", "2000000000015", "212345678909", "412345678903", "9800000000007", "9912345678909"]
)
def test_in_store_coupon_and_refund_codes_name_no_product(code):
    assert is_restricted(read_gtin(code))
    assert global_gtin(code) is None


def test_two_forms_of_one_barcode_are_equal():
    assert global_gtin("04252614") == global_gtin("0042100005264") == "00042100005264"
