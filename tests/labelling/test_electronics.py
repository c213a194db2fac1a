import pytest

from fiex_pipeline.labelling import segment
from tests.labelling.helpers import built_in


@pytest.mark.parametrize(
    ("title", "specs"),
    [
        (
            "ThinkPad T480 Ci5 8350u 16G SSD512G",
            {"brand": "Lenovo", "cpu": "Core i5-8350U", "ram_gb": 16, "storage_gb": 512},
        ),
        ("Laptop Intel® Core™ i5-8350U", {"cpu": "Core i5-8350U", "cpu_maker": "Intel"}),
        ("Laptop Acer 8GB 15.6FHD", {"screen_inches": 15.6}),
        ("Laptop HP R5-7530U", {"cpu": "Ryzen 5 7530U", "cpu_maker": "AMD"}),
        (
            "MacBook Pro 14 M3 Pro 18GB",
            {"brand": "Apple", "cpu": "M3 Pro", "cpu_maker": "Apple", "screen_inches": 14},
        ),
        (
            "PC Portable Asus 16Go 1To SSD 15,6 pouces",
            {"ram_gb": 16, "storage_gb": 1024, "screen_inches": 15.6},
        ),
        ("Ноутбук Acer 8 ГБ, SSD 256 ГБ", {"ram_gb": 8, "storage_gb": 256}),
        ("LG그램 14인치 노트북 16GB", {"brand": "LG", "screen_inches": 14, "ram_gb": 16}),
        ("Laptop Intel N95 (Beats Intel i5-1135G7) 8GB", {"cpu": "N95"}),
        ("Laptop 8GB RAM (Beats Intel i5-1135G7)", {"cpu": None, "cpu_maker": None}),
        ("Laptop 6GB RAM 128GB SSD, supports 1TB SSD expansion", {"storage_gb": 128}),
        ("Laptop 6GB RAM 128GB SSD 1TB Expansion", {"storage_gb": 128}),
        ("Laptop Asus 8GB, 2 to 4 day delivery", {"storage_gb": None}),
        ("PC Gamer Ryzen 5 8600G 16GB", {"cpu": "Ryzen 5 8600G", "storage_gb": None}),
        ("Celular Barato IPHONE15 PRO MAX 256GB", {"brand": "Apple", "model_name": "iPhone 15 Pro Max"}),
        (
            "Moto G84 XT2347 Snapdragon 695 256GB",
            {"brand": "Motorola", "model_name": "Moto G84", "cpu_maker": "Qualcomm"},
        ),
        ("Smartphone Samsung Galaxy S24+ SM-S926B", {"model_name": "Galaxy S24 Plus"}),
        ("Notebook Lenovo Loq 15iax9", {"model_name": "LOQ"}),
    ],
)
def test_specs_in_one_spelling(title, specs):
    [result] = segment([title], built_in())
    assert {name: result.specs.get(name) for name in specs} == specs
