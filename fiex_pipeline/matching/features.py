"""What two titles share and what only one has. None of it knows a category."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from fiex_pipeline.matching.arrays import (
    Array,
    Columns,
    Pairs,
    both_ways,
    is_among,
    largest,
    look_up,
    named_both_ways,
    row_products,
    total,
)
from fiex_pipeline.matching.corpus import Corpus
from fiex_pipeline.matching.words import Kind

# "_both" is the lesser of the two titles' values, and "_either" the greater.
PAIR_FEATURES = (
    *str.split(
        """alike_in_words alike_in_letters one_store store_unknown prices_known price_gap
        price_gap_beyond_double same_brand same_model other_model same_model_and_specs
        one_store_words_differ same_words no_code_and_unshared_share_both no_code_and_unshared_share_either
        no_code_and_unshared_words_both no_code_and_alike_in_letters no_code other_codes_beside_shared"""
    ),
    *named_both_ways(
        """unshared_share unshared_opening shared_weight shared_rarest shared_unique shared_numbers
        shared_quantities model_unshared unshared_words unshared_rarest_word unshared_numbers
        unshared_early_number unshared_quantities unshared_pieces_of_codes unshared_letter
        unshared_words_they_use unshared_numbers_they_use unshared_edition unshared_edition_in_name
        unshared_colour name_goes_on other_quantity other_number other_word other_piece_of_code has_code
        code_shared code_shared_is_unique code_shared_is_number chief_code_shared code_extended
        code_with_long_ending code_extended_is_sold code_lacked code_lacked_is_number code_lacked_is_short
        code_lacked_is_sold code_in_other_letters code_in_other_sign code_in_other_digits"""
    ),
)

_ALIAS_COUNTS = 0.75


class Side(NamedTuple):
    """The tokens of each pair's one entry, against the other entry."""

    pair: Array
    cell: Array
    missing: Array  # 1 where the other lacks the token, and less where it has its alias
    other: Array


def side(corpus: Corpus, ours: Array, theirs: Array) -> Side:
    pair, cell = corpus.tokens.cells(ours)
    other, token = theirs[pair], corpus.tokens.values[cell]
    missing = 1.0 - look_up(corpus.held, other, token)
    lacked = np.flatnonzero(missing)
    missing[lacked] -= _ALIAS_COUNTS * look_up(corpus.held, other[lacked], corpus.alias[token[lacked]])
    return Side(pair, cell, missing, other)


def pair_features(corpus: Corpus, pairs: Pairs) -> Columns:
    a, b = pairs
    ours, theirs = side(corpus, a, b), side(corpus, b, a)
    tokens, letters = row_products(corpus.token_vectors, pairs), row_products(corpus.letter_vectors, pairs)
    one_store = (corpus.store[a] == corpus.store[b]) & (corpus.store[a] > 0)
    columns = {
        "alike_in_words": tokens,
        "alike_in_letters": letters,
        "one_store": one_store,
        "store_unknown": (corpus.store[a] == 0) | (corpus.store[b] == 0),
        **both_ways(_of_tokens(corpus, ours, theirs, len(a)), _of_tokens(corpus, theirs, ours, len(a))),
        **both_ways(_of_codes(corpus, a, b), _of_codes(corpus, b, a)),
        **_of_prices(corpus, pairs),
        **_of_specs(corpus, pairs),
    }
    no_code = 1 - np.minimum(
        1, 2 * np.maximum(columns["code_shared_either"], columns["code_extended_either"])
    )
    columns["one_store_words_differ"] = one_store * np.sqrt(columns["unshared_share_either"])
    columns["same_words"] = columns["unshared_share_either"] == 0
    for name in ("unshared_share_both", "unshared_share_either", "unshared_words_both", "alike_in_letters"):
        columns[f"no_code_and_{name}"] = no_code * columns[name]
    columns["no_code"] = no_code
    # A shared code proves less where each also has a code of its own.
    columns["other_codes_beside_shared"] = columns["code_lacked_both"] * columns["code_shared_both"]
    return columns


def _of_tokens(corpus: Corpus, ours: Side, theirs: Side, count: int) -> Columns:
    weight = corpus.weight[ours.cell]
    shared = weight * (1 - ours.missing)
    whole = total(ours.pair, weight, count) + 1e-6
    early = weight * corpus.earliness[ours.cell] ** 2
    model = corpus.in_model[ours.cell] & (corpus.kind[ours.cell] != Kind.PIECE)
    model_missing = total(ours.pair, model * ours.missing, count)
    unique = corpus.uniqueness[corpus.tokens.values[ours.cell]]
    columns = {
        "unshared_share": total(ours.pair, weight * ours.missing, count) / whole,
        "unshared_opening": total(ours.pair, early * ours.missing, count)
        / (total(ours.pair, early, count) + 1e-6),
        "shared_weight": np.log1p(total(ours.pair, shared, count)),
        "shared_rarest": largest(ours.pair, shared, count),
        "shared_unique": np.log1p(total(ours.pair, shared * unique, count)),
        "shared_numbers": np.log1p(total(ours.pair, shared * (corpus.kind[ours.cell] == Kind.NUMBER), count)),
        "shared_quantities": np.log1p(
            total(ours.pair, shared * (corpus.kind[ours.cell] == Kind.QUANTITY), count)
        ),
        "model_unshared": np.log1p(model_missing),
    }
    return columns | _of_unshared(corpus, ours, theirs, count)


def _of_unshared(corpus: Corpus, ours: Side, theirs: Side, count: int) -> Columns:
    at = np.flatnonzero(ours.missing)
    pair, cell, missing = ours.pair[at], ours.cell[at], ours.missing[at]
    weight, kind, token = corpus.weight[cell] * missing, corpus.kind[cell], corpus.tokens.values[cell]
    is_word, is_number, is_quantity = kind == Kind.WORD, kind == Kind.NUMBER, kind == Kind.QUANTITY
    wholly = missing == 1
    their_at = np.flatnonzero(theirs.missing == 1)
    their_slots = (theirs.pair[their_at] << 32) + corpus.slot[theirs.cell[their_at]]
    is_replaced = wholly & is_among((pair << 32) + corpus.slot[cell], their_slots)
    follows_shared = (ours.pair[at - 1] == pair) & (at > 0) & (ours.missing[at - 1] == 0)
    follows = follows_shared * corpus.weight[cell - 1] * (corpus.kind[cell - 1] != Kind.QUANTITY)
    # A store that never writes a word says nothing by leaving it out.
    they_write_it = look_up(corpus.in_store, corpus.store[ours.other[at]], token) > (
        corpus.store[ours.other[at]] == 0
    )

    def amount(values: Array) -> Array:
        return np.log1p(total(pair, values, count))

    def most(values: Array) -> Array:
        return largest(pair, values, count)

    return {
        "unshared_words": amount(weight * is_word),
        "unshared_rarest_word": most(weight * is_word),
        "unshared_numbers": amount(weight * is_number),
        "unshared_early_number": most(is_number * wholly * corpus.earliness[cell]),
        "unshared_quantities": amount(weight * is_quantity),
        "unshared_pieces_of_codes": amount(weight * (kind == Kind.PIECE)),
        "unshared_letter": most(is_word * (corpus.length[cell] < 3) * follows),
        "unshared_words_they_use": amount(weight * is_word * they_write_it),
        "unshared_numbers_they_use": amount(weight * is_number * they_write_it),
        "unshared_edition": most(corpus.is_edition[cell] * wholly),
        "unshared_edition_in_name": most(corpus.is_edition[cell] * wholly * follows_shared),
        "unshared_colour": most(corpus.in_colour[cell] * wholly),
        "name_goes_on": most(weight * follows * is_word),
        "other_quantity": amount(is_replaced & is_quantity),
        "other_number": most(is_replaced * is_number * (0.3 + follows)),
        "other_word": most(is_replaced * is_word * weight),
        "other_piece_of_code": most(is_replaced * (kind == Kind.PIECE) * follows_shared),
    }


def _of_codes(corpus: Corpus, ours: Array, theirs: Array) -> Columns:
    count = len(ours)
    pair, cell = corpus.codes.cells(ours)
    code, weight = corpus.codes.values[cell], corpus.code_weight[cell]
    is_shared = look_up(corpus.held, theirs[pair], code)
    extended, prolonged, same_digits, near = _kin(corpus, cell, theirs[pair], ~is_shared)
    is_lacked = ~is_shared & (extended == 0)
    is_mixed = ~corpus.code_is_number[cell]
    is_chief = weight >= largest(pair, weight, count)[pair]

    def most(values: Array) -> Array:
        return largest(pair, values, count)

    return {
        "has_code": most(weight),
        "code_shared": most(weight * is_shared),
        "code_shared_is_unique": most(weight * is_shared * corpus.uniqueness[code]),
        "code_shared_is_number": most(weight * is_shared * ~is_mixed),
        "chief_code_shared": most(weight * is_shared * is_chief),
        "code_extended": most(weight * extended),
        "code_with_long_ending": most(weight * prolonged),  # a region's; one more letter is often a variant
        "code_extended_is_sold": most(weight * (extended > 0) * (corpus.titles_with[code] > 1)),
        "code_lacked": most(weight * is_lacked * is_mixed),
        "code_lacked_is_number": most(weight * is_lacked * ~is_mixed),
        "code_lacked_is_short": most(
            is_lacked * is_mixed * (corpus.code_length[cell] < 5) * corpus.rarity[code]
        ),
        "code_lacked_is_sold": most(weight * is_lacked * (corpus.titles_with[code] > 1)),
        "code_in_other_letters": most(weight * is_lacked * same_digits),
        "code_in_other_sign": most(is_lacked * (near > 0.78) * corpus.rarity[code]),
        "code_in_other_digits": most(is_lacked * ~same_digits * near),
    }


def _kin(corpus: Corpus, cells: Array, others: Array, wanted: Array) -> tuple[Array, ...]:
    """For each code: how much of it is inside one of the other's or holds one, whether those differ by a long
    ending, whether one has its digits, and how like the likest is."""
    asked = np.flatnonzero(wanted & (corpus.code_length[cells] > 3))
    place, their_cell = corpus.codes.cells(others[asked])
    place = asked[place]
    our_cell = cells[place]
    ours, theirs = corpus.code_text[our_cell], corpus.code_text[their_cell]
    lengths = corpus.code_length[our_cell], corpus.code_length[their_cell]
    shorter, longer = np.minimum(*lengths), np.maximum(*lengths)
    inside = ((np.strings.find(ours, theirs) >= 0) | (np.strings.find(theirs, ours) >= 0)) & (shorter > 3)
    digits = corpus.code_digits[our_cell]
    likeness = cpdist(ours.tolist(), theirs.tolist(), scorer=Indel.normalized_similarity, score_cutoff=0.55)
    return (
        largest(place, inside * (shorter / longer) * (2 * shorter > longer), len(cells)),
        largest(place, inside & (shorter > 5) & (longer > shorter + 2), len(cells)),
        largest(place, (digits >= 0) & (digits == corpus.code_digits[their_cell]), len(cells)) > 0,
        largest(place, likeness, len(cells)),
    )


def _of_specs(corpus: Corpus, pairs: Pairs) -> Columns:
    def same(numbers: Array) -> Array:
        return np.asarray((numbers[pairs.a] == numbers[pairs.b]) & (numbers[pairs.a] > 0))

    def other(numbers: Array) -> Array:
        return np.asarray(
            (numbers[pairs.a] != numbers[pairs.b]) & (numbers[pairs.a] > 0) & (numbers[pairs.b] > 0)
        )

    specs = np.log1p(row_products(corpus.spec_vectors, pairs))
    return {
        "same_brand": same(corpus.brand),
        "same_model": same(corpus.name),
        "other_model": other(corpus.name),
        "same_model_and_specs": same(corpus.name) * specs,
    }


def price_gaps(corpus: Corpus, pairs: Pairs) -> Array:
    """The logarithm of the prices' ratio; NaN where they cannot be compared."""
    ours, theirs = corpus.price[pairs.a], corpus.price[pairs.b]
    known = (ours > 0) & (theirs > 0) & (corpus.currency[pairs.a] == corpus.currency[pairs.b])
    gaps: Array = np.abs(np.log(np.where(known, ours, np.nan) / np.where(known, theirs, 1)))
    return gaps


def _of_prices(corpus: Corpus, pairs: Pairs) -> Columns:
    gaps = price_gaps(corpus, pairs)
    gap = np.nan_to_num(gaps)
    return {
        "prices_known": ~np.isnan(gaps),
        "price_gap": np.minimum(gap, 0.7),
        "price_gap_beyond_double": np.clip(gap - 0.7, 0, 1.5),
    }
