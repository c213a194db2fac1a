"""Trains a table: tries each kind of model on held-out stores, and saves the simplest good one."""

import hashlib
import json
import pickle
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from fiex_pipeline.scoring.model import Model
from training.core.corpus import CACHE
from training.core.examples import FOLDS, Dataset, Table, encode, fold_of
from training.core.fitting import add_trees, calibrate, fit_linear, predict, rescaled


class Trial(NamedTuple):
    """One kind of model, cross-validated."""

    kind: str
    fold_models: list[Model]
    scores: np.ndarray  # each row's, from the model that did not see its store
    calibration: tuple[float, float]
    store_losses: np.ndarray
    accuracy: float  # a mean over stores


def train(table: Table, misses: int = 0, reuse_features: bool = False) -> Model:
    if table.examples is None:
        print(f"{table.name}: fixed by hand")
        fixed = {feature.name: feature.fixed for feature in table.decision.features}
        return _save(table, Model(training={"data": table.data}, fixed=fixed))
    data = _dataset(table, reuse_features)
    real = data.subset(~data.made_up)
    stores = len(set(real.stores))
    print(f"{table.name}: {len(data.sizes)} examples, {len(data.right)} candidates, {stores} stores")
    trials = list(cross_validate(table, data))
    chosen = simplest_within_noise(trials)
    results = {
        trial.kind: {
            "log loss": round(float(trial.store_losses.mean()), 4),
            "accuracy": round(trial.accuracy, 4),
        }
        for trial in trials
    }
    for kind, figures in results.items():
        mark = "  chosen" * (kind == chosen.kind)
        print(f"  {kind:18} log loss {figures['log loss']:.4f}  accuracy {figures['accuracy']:.4f}{mark}")
    model = fit_linear(table, data, "words" in chosen.kind)
    model = rescaled(add_trees(table, data, model) if "trees" in chosen.kind else model, *chosen.calibration)
    model.training = {
        "data": table.data,
        "stores": stores,
        "examples": len(data.sizes),
        "model": chosen.kind,
        "on held-out stores": results,
        "signs fixed by hand": {one.name: one.sign for one in table.decision.features if one.sign},
    }
    _save(table, model)
    fold_models = [rescaled(one, *chosen.calibration) for one in chosen.fold_models]
    _write(_folds_path(table.decision.path), msgspec.json.encode(fold_models))
    _print_misses("held-out miss", real, chosen.scores, misses)
    if data.made_up.any():
        made_up = data.subset(data.made_up)
        _print_misses("made-up case read wrongly", made_up, predict(model, made_up), max(misses, 10))
    return model


def _save(table: Table, model: Model) -> Model:
    table.decision.path.write_text(_as_json(model), encoding="utf-8")
    table.decision.reload()
    return model


def cross_validate(table: Table, data: Dataset) -> Iterator[Trial]:
    folds = np.where(data.made_up, -1, [fold_of(store) for store in data.stores])
    real = data.subset(~data.made_up)
    row_folds = folds[~data.made_up][real.group]
    store = np.unique(real.stores, return_inverse=True)[1]

    def store_means(values: np.ndarray) -> np.ndarray:
        return np.bincount(store, values * real.weights) / np.bincount(store, real.weights)

    @cache
    def linear(fold: int, with_words: bool) -> Model:
        return fit_linear(table, data.subset(folds != fold), with_words)

    for kind in table.models:
        if "words" in kind and not data.vocabulary:
            continue
        models, scores = [], np.zeros(len(real.right))
        for fold in range(FOLDS):
            model = linear(fold, "words" in kind)
            models.append(add_trees(table, data.subset(folds != fold), model) if "trees" in kind else model)
            scores[row_folds == fold] = predict(models[-1], real)[row_folds == fold]
        scale, shift = calibrate(real, scores)
        scores = scores * scale + shift
        losses, hits = store_means(real.losses(scores)[0]), store_means(real.hits(scores))
        yield Trial(kind, models, scores, (scale, shift), losses, float(hits.mean()))


def simplest_within_noise(trials: list[Trial]) -> Trial:
    """The first whose loss is within one standard error of the best (Breiman and others, 1984)."""
    best = min(trials, key=lambda trial: trial.store_losses.mean())
    gaps = [trial.store_losses - best.store_losses for trial in trials]
    return next(
        one for one, gap in zip(trials, gaps, strict=True) if gap.mean() <= gap.std() / len(gap) ** 0.5
    )


@contextmanager
def held_out(store: str, tables: Iterable[Table]) -> Iterator[None]:
    """Decide by the models that were trained without this store, where `has_fold_models` holds."""
    with ExitStack() as stack:
        for table in filter(has_fold_models, tables):
            models = _fold_models(_folds_path(table.decision.path))
            stack.enter_context(table.decision.using(models[fold_of(store)]))
        yield


def has_fold_models(table: Table) -> bool:
    """Whether the table's present weights were trained on this machine."""
    return table.decision.path.exists() and _folds_path(table.decision.path).exists()


@cache
def _fold_models(path: Path) -> list[Model]:
    return msgspec.json.decode(path.read_bytes(), type=list[Model])


def _folds_path(weights: Path) -> Path:
    return CACHE / "folds" / f"{hashlib.sha256(weights.read_bytes()).hexdigest()[:16]}.json"


def _dataset(table: Table, reuse: bool) -> Dataset:
    key = hashlib.sha256(bytes(table.decision.path)).hexdigest()[:16]
    path = CACHE / "features" / f"{key}.pickle"
    if reuse and path.exists():
        return pickle.loads(path.read_bytes())
    data = encode(table)
    _write(path, pickle.dumps(data))
    return data


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _as_json(model: Model) -> str:
    """A line for each weight and for each tree, so that a diff shows what training changed."""
    content = msgspec.to_builtins(model)
    trees = ",".join(f"\n    {json.dumps(tree)}" for tree in content.pop("trees"))
    text = json.dumps(content, indent=2, ensure_ascii=False).removesuffix("\n}")
    return f'{text},\n  "trees": [{trees}]\n}}\n'


def _print_misses(label: str, data: Dataset, scores: np.ndarray, most: int) -> None:
    """The worst first, and no more than three of a store."""
    losses, shown = data.losses(scores)[0], []
    for group in sorted(np.flatnonzero(~data.hits(scores)), key=lambda group: -losses[group]):
        store = data.stores[group]
        if len(shown) < most and shown.count(store) < 3:
            shown.append(store)
            print(f"  {label}: {store} {data.notes[group]} (right answer at {np.exp(-losses[group]):.2f})")
