import json
import random

import pytest

from fiex_pipeline.scoring import Decision, FeatureSet
from training.core import Example, Table, corpus, floors, trainer


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "CACHE", tmp_path / "cache")


def line_features(**declared):
    features = FeatureSet()
    for name in ("bold", "link"):
        features.add(
            name, f"The line is {name}.", lambda line, name=name: line[name], **declared.get(name, {})
        )

    @features.words("A word of its class.")
    def class_word(line):
        return line["classes"]

    return features


def trained(folder, kind, is_right, rivals=1, **declared):
    def examples():
        draw = random.Random(1)
        for number in range(400):
            store = f"store{number % 40}"
            lines = [
                {
                    "bold": draw.random() < 0.5,
                    "link": draw.random() < 0.5,
                    "classes": [draw.choice("ab"), store],
                }
                for _ in range(rivals)
            ]
            yield Example(store, lines, [is_right(line) for line in lines])

    decision = Decision(folder / "line.weights.json", line_features(**declared), kind)
    table = Table("line", decision, examples, "Random lines.", trees=20)
    return decision, trainer.train(table), table


def line(bold=False, link=False, *classes):
    return {"bold": bold, "link": link, "classes": classes}


def test_trees_are_chosen_where_no_sum_of_weights_will_do_and_still_explain_themselves(tmp_path):
    decision, model, _ = trained(tmp_path, "yes or no", lambda line: line["bold"] != line["link"])
    lines = [line(), line(True), line(False, True), line(True, True)]
    assert model.trees
    assert (decision.probabilities(lines) > 0.5).tolist() == [False, True, True, False]
    sums = [sum(term.points for term in decision.terms(one)) for one in lines]
    assert sums == pytest.approx(decision.scores(lines))


def test_only_words_that_several_stores_use_are_learned(tmp_path):
    decision, model, _ = trained(tmp_path, "one of", lambda line: "a" in line["classes"], rivals=3)
    assert set(model.words["class_word"]) == {"a", "b"}
    assert decision.choose([line(True, True, "b"), line(False, False, "a")])[0] == line(False, False, "a")
    assert decision.terms(line(False, False, "a"))[0].feature == "class_word “a”"


def test_none_of_them_is_an_answer(tmp_path):
    decision, *_ = trained(tmp_path, "one or none", lambda line: line["bold"], rivals=2)
    chosen, probability = decision.choose([line(), line(False, True)])
    assert chosen is None
    assert probability > 0.9
    assert decision.choose([line(), line(True)])[0] == line(True)


def test_the_file_shows_what_was_fixed_by_hand(tmp_path):
    declared = {"link": {"fixed": -2.0}, "bold": {"sign": -1}}
    decision, *_ = trained(tmp_path, "yes or no", lambda line: line["bold"], **declared)
    saved = json.loads(decision.path.read_bytes())
    assert (saved["fixed"], saved["learned"]) == ({"link": -2.0}, {"bold": 0.0})
    assert saved["training"]["signs fixed by hand"] == {"bold": -1}
    assert decision.probability(line(True)) <= decision.probability(line()) + 0.001


def test_a_store_can_be_held_out_for_a_while(tmp_path):
    decision, _, table = trained(tmp_path, "yes or no", lambda line: line["bold"])
    shipped = decision.probability(line(True))
    with trainer.held_out("store1", [table]):
        assert 0.5 < decision.probability(line(True)) != shipped
    assert decision.probability(line(True)) == shipped


def test_a_floor_is_lowered_only_when_that_is_allowed(tmp_path):
    path = tmp_path / "area.floors.json"
    assert floors.update(path, {"f1": 0.9}, "data", allow_lower=False)
    assert floors.check(path, {"f1": 0.9}, "data")
    assert not floors.check(path, {"f1": 0.9}, "other data")
    assert not floors.update(path, {"f1": 0.8}, "data", allow_lower=False)
    assert not floors.update(path, {}, "data", allow_lower=False)
    assert not floors.check(path, {"f1": 0.8}, "data")
    assert floors.update(path, {"f1": 0.8}, "data", allow_lower=True)
    assert floors.check(path, {"f1": 0.8}, "data")


def test_the_sealed_set_cannot_be_loaded():
    with pytest.raises(ValueError, match="sealed"):
        corpus.collections("sealed/shops")
