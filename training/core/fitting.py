"""Fits one model to a dataset: a conditional logit, and boosted trees on what that leaves unexplained."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack

from fiex_pipeline.scoring.model import DecisionTree, Forest, Model
from training.core.examples import Dataset, Table

_SMALLEST_WORD_WEIGHT = 0.02
_BOUNDS = {-1: (None, 0), 0: (None, None), 1: (0, None)}
_THRESHOLDS = 7  # for each feature
_LEARNING_RATE = 0.2


def fit_linear(table: Table, data: Dataset, with_words: bool) -> Model:
    features = {feature.name: feature for feature in table.decision.features}
    fixed = {name: features[name].fixed for name in data.names if features[name].fixed is not None}
    free = [column for column, name in enumerate(data.names) if name not in fixed]
    offset = data.values @ np.array([fixed.get(name, 0.0) for name in data.names])
    # Scaling by a feature's usual size makes the penalty the same whatever its unit.
    values = data.values[:, free]
    scale = np.sqrt((values**2).sum(0) / np.maximum((values != 0).sum(0), 1)).clip(1e-3)
    known = _common_words(data, table.word_stores) if with_words else np.zeros(0, int)
    bias = np.full((len(values), 1), float(data.allows_none))
    matrix = hstack([csr_array(bias), csr_array(values / scale), data.words[:, known]], format="csr")
    penalties = np.repeat([0.01, table.penalty, table.word_penalty], [1, len(free), len(known)])
    signs = [0, *(features[data.names[column]].sign for column in free), *[0] * len(known)]
    row_weights, transposed = data.weights[data.group], matrix.T.tocsr()
    # The solver needs far fewer steps when the loss curves about equally along every weight.
    step = 1 / np.sqrt(0.02 * (transposed.power(2) @ row_weights) + penalties)

    def loss(position: np.ndarray) -> tuple[float, np.ndarray]:
        weights = position * step
        losses, gradient, _ = data.losses(matrix @ weights + offset)
        total = data.weights @ losses + (penalties * weights) @ weights / 2
        return total, (transposed @ (gradient * row_weights) + penalties * weights) * step

    bounds, options = [_BOUNDS[sign] for sign in signs], {"maxiter": 300, "ftol": 1e-6}
    found = minimize(loss, np.zeros(len(signs)), jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    (bias_weight,), weights, word_weights = np.split(found.x * step, [1, 1 + len(free)])
    words: dict[str, dict[str, float]] = {}
    for at in np.argsort(-word_weights, kind="stable"):
        if abs(word_weights[at]) >= _SMALLEST_WORD_WEIGHT:
            feature, word = data.vocabulary[known[at]]
            words.setdefault(feature, {})[word] = float(word_weights[at])
    learned = dict(zip([data.names[column] for column in free], (weights / scale).tolist(), strict=True))
    return Model(bias=float(bias_weight), learned=learned, fixed=fixed, words=words)


def _common_words(data: Dataset, fewest_stores: int) -> np.ndarray:
    """The words that enough real stores use. Any other word would only tell one store from the rest."""
    names, store = np.unique(data.stores, return_inverse=True)
    rows = len(data.group)
    is_real = (~data.made_up[data.group]).astype(float)
    by_store = csr_array((is_real, (store[data.group], np.arange(rows))), shape=(len(names), rows))
    return np.flatnonzero(((by_store @ data.words) > 0).sum(axis=0) >= fewest_stores)


def add_trees(table: Table, data: Dataset, linear: Model) -> Model:
    """Gradient boosting with Newton steps (Friedman, 2001), starting from the linear model's scores."""
    signs = {feature.name: feature.sign for feature in table.decision.features}
    questions = [
        (column, threshold)
        for column, name in enumerate(data.names)
        if name not in linear.fixed
        for threshold in _thresholds(data.values[:, column])
    ]
    depth = min(table.depth, len(questions))
    if not depth:
        return linear
    answers = np.array([data.values[:, column] > threshold for column, threshold in questions], np.float32)
    by_row = np.ascontiguousarray(answers.T)  # Rows are copied several times faster than columns.
    question_signs = np.array([signs[data.names[column]] for column, _ in questions])
    scores, row_weights, trees = predict(linear, data), data.weights[data.group], []
    random = np.random.default_rng(0)
    for _ in range(table.trees):
        _, gradient, shares = data.losses(scores)
        gradient, curvature = gradient * row_weights, shares * (1 - shares) * row_weights
        # Most rows are already beyond doubt, and add nothing to any split.
        live = np.flatnonzero(np.abs(gradient) + curvature > 1e-3 * row_weights)
        usable = random.random(len(questions)) < 0.6
        chosen = _grow(by_row[live].T, gradient[live], curvature[live], question_signs, usable, table)
        leaf = (1 << np.arange(depth)) @ answers[chosen].astype(int)
        sums, curves = (np.bincount(leaf, each, 1 << depth) for each in (gradient, curvature))
        leaves = -_LEARNING_RATE * sums / (curves + table.leaf_penalty)
        leaves = _monotone(leaves, curves + table.leaf_penalty, question_signs[chosen])
        scores = scores + leaves[leaf]
        asked = [(data.names[questions[at][0]], questions[at][1]) for at in chosen]
        trees.append(DecisionTree(asked, leaves.tolist()))
    return Model(
        bias=linear.bias, learned=linear.learned, fixed=linear.fixed, words=linear.words, trees=trees
    )


def _thresholds(values: np.ndarray) -> list[float]:
    distinct = np.unique(values)
    middles = (distinct[1:] + distinct[:-1]) / 2
    if len(middles) > _THRESHOLDS:
        shares = np.linspace(0, 1, _THRESHOLDS + 1)[1:-1]
        marks = np.quantile(values[values != distinct[0]], shares, method="lower")
        middles = middles[np.unique([0, *np.searchsorted(middles, marks).clip(max=len(middles) - 1)])]
    return sorted({float(f"{middle:.4g}") for middle in middles})


def _grow(
    answers: np.ndarray,
    gradient: np.ndarray,
    curvature: np.ndarray,
    signs: np.ndarray,
    usable: np.ndarray,
    table: Table,
) -> list[int]:
    """The questions of one tree. Each is the one that most lowers the loss, given those before it."""
    chosen, leaf, rows = [], np.zeros(len(gradient), int), np.arange(len(gradient))
    for level in range(min(table.depth, len(answers))):
        count = 1 << level
        spread = np.zeros((len(rows), 2 * count), np.float32)
        spread[rows, leaf], spread[rows, count + leaf] = gradient, curvature
        yes = answers @ spread
        no = spread.sum(0) - yes
        (yes_sum, yes_curve), (no_sum, no_curve) = (
            (side[:, :count], side[:, count:] + table.leaf_penalty) for side in (yes, no)
        )
        split = yes_sum**2 / yes_curve + no_sum**2 / no_curve
        whole = (yes_sum + no_sum) ** 2 / (yes_curve + no_curve - table.leaf_penalty)
        keeps_sign = signs[:, None] * (no_sum / no_curve - yes_sum / yes_curve) >= 0
        gains = np.where(keeps_sign, split - whole, 0).sum(1)
        gains[~usable], gains[chosen] = -1, -np.inf
        chosen.append(int(gains.argmax()))
        leaf += answers[chosen[-1]].astype(int) << level
    return chosen


def _monotone(leaves: np.ndarray, weights: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """Pool the pairs of leaves that go against a feature's declared sign, until none does."""
    for _ in range(20):
        for level in np.flatnonzero(signs):
            no = np.flatnonzero(~np.arange(len(leaves)) & (1 << level))
            no = no[signs[level] * (leaves[no + (1 << level)] - leaves[no]) < 0]
            yes = no + (1 << level)
            pooled = (leaves[no] * weights[no] + leaves[yes] * weights[yes]) / (weights[no] + weights[yes])
            leaves[no] = leaves[yes] = pooled
    return leaves


def predict(model: Model, data: Dataset) -> np.ndarray:
    weights = model.learned | model.fixed
    scores = data.values @ np.array([weights.get(name, 0.0) for name in data.names]) + model.bias
    if model.words:
        scores += data.words @ np.array(
            [model.words.get(one, {}).get(word, 0) for one, word in data.vocabulary]
        )
    if model.trees:
        forest = Forest(model.trees, {name: column for column, name in enumerate(data.names)})
        blocks = np.array_split(data.values, len(scores) // 5000 + 1)
        scores += np.concatenate([forest.scores(block) for block in blocks])
    return scores


def calibrate(data: Dataset, held_out_scores: np.ndarray) -> tuple[float, float]:
    """The scale and shift that make held-out scores honest probabilities (Platt, 1999).

    A penalty keeps them near 1 and 0, because a set with no held-out error would otherwise claim certainty.
    """

    def loss(line: np.ndarray) -> float:
        losses = data.losses(line[0] * held_out_scores + line[1])[0]
        return data.weights @ losses + 10 * (line[0] - 1) ** 2 + 2 * line[1] ** 2

    scale, shift = minimize(loss, [1.0, 0.0], method="L-BFGS-B", bounds=[(0.3, 2), (-2, 2)]).x
    return float(scale), float(shift) * data.allows_none


def rescaled(model: Model, scale: float, shift: float) -> Model:
    """The model with its calibration multiplied in, and its numbers rounded for the file."""

    def scaled(weights: dict[str, float]) -> dict[str, float]:
        return {name: float(f"{weight * scale:.4g}") + 0.0 for name, weight in weights.items()}

    return Model(
        bias=round(model.bias * scale + shift, 3),
        learned=scaled(model.learned),
        fixed=model.fixed,
        words={
            name: {word: round(x * scale, 2) for word, x in its.items()} for name, its in model.words.items()
        },
        trees=[
            DecisionTree(one.questions, [round(x * scale, 3) + 0.0 for x in one.leaves])
            for one in model.trees
        ],
    )
