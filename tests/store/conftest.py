import shutil

import pytest

from fiex_pipeline.store.forget import forget
from tests.shop import FIRST, Shop


@pytest.fixture(scope="session")
def empty_db(tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("empty"))
    shop.save("a/1.html", FIRST)
    shop.run()
    forget(shop.db, "a", print)
    return shop.db


@pytest.fixture
def quick_shop(shop, empty_db):
    """A shop whose database has its tables and views already, which saves each test a second."""
    shutil.copy(empty_db, shop.db)
    return shop
