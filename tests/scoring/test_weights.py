import gc
import json
import re
from importlib import import_module
from pathlib import Path

import fiex_pipeline
from fiex_pipeline.scoring import Decision
from training.core import areas

PACKAGE = Path(fiex_pipeline.__file__).parent


def shipped_decisions():
    for path in PACKAGE.rglob("*.py"):
        if re.search(r"\bDecision[\[(]", path.read_text(encoding="utf-8")):
            import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    return [one for one in gc.get_objects() if type(one) is Decision and one.path.is_relative_to(PACKAGE)]


def test_every_decision_is_trained_on_its_present_features():
    trained = {table.decision.path for table in areas.tables()}
    decisions = shipped_decisions()
    assert {decision.path for decision in decisions} == set(PACKAGE.rglob("*.weights.json"))
    for decision in decisions:
        saved = json.loads(decision.path.read_bytes())
        numbers = [feature for feature in decision.features if feature.kind != "words"]
        assert decision.path in trained
        assert set(saved["learned"]) == {one.name for one in numbers if one.fixed is None}, decision.path
        assert saved["fixed"] == {one.name: one.fixed for one in numbers if one.fixed is not None}
        assert all(feature.meaning for feature in decision.features)
