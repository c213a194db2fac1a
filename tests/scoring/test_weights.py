import gc
import json
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import fiex_pipeline
from fiex_pipeline.scoring import Term, Weights

PACKAGE = Path(fiex_pipeline.__file__).parent


def shipped_weights():
    for module in pkgutil.walk_packages([str(PACKAGE)], "fiex_pipeline."):
        source = Path(module.module_finder.find_spec(module.name).origin).read_text(encoding="utf-8")
        if "Weights(" in source:
            import_module(module.name)
    return [one for one in gc.get_objects() if type(one) is Weights and one.path.is_relative_to(PACKAGE)]


def test_every_table_agrees_with_its_features_and_says_what_made_it():
    shipped = shipped_weights()
    assert {weights.path for weights in shipped} == set(PACKAGE.rglob("*.weights.json"))
    for weights in shipped:
        saved = json.loads(weights.path.read_text(encoding="utf-8"))
        assert sorted(saved["weights"]) == sorted(weights.features), f"refit {weights.path.name}"
        assert saved["data"]
        assert saved["script"] == "set by hand" or (PACKAGE.parent / saved["script"]).is_file()


def test_a_score_is_the_sum_of_its_terms(tmp_path):
    path = tmp_path / "title.weights.json"
    path.write_text(json.dumps({"weights": {"bias": -1, "link": 2.5, "hidden": -4}}))
    weights = Weights(path, ("bias", "link", "hidden"))
    assert weights.score({"link": True, "hidden": 0}) == 1.5
    assert weights.terms({"link": True, "hidden": 0}) == [Term("link", 1, 2.5), Term("bias", 1, -1)]
    with pytest.raises(KeyError):
        weights.score({"unknown": 1})
