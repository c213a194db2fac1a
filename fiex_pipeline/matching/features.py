"""What two titles share and what only one has. None of it knows a category."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar

import numpy as np

from fiex_pipeline.matching.arrays import Array, largest, look_up, row_products
from fiex_pipeline.matching.comparison import Comparison, Side
from fiex_pipeline.matching.corpus import TokenRole
from fiex_pipeline.matching.entries import PART_NUMBER
from fiex_pipeline.matching.words import Kind
from fiex_pipeline.scoring import FeatureSet
from fiex_pipeline.scoring.features import Sign

Batch = TypeVar("Batch", bound=Comparison)
OfSide = TypeVar("OfSide", bound=Side)


class PairFeatures(FeatureSet[int], Generic[Batch, OfSide]):
    """Features that are computed for a batch of pairs at once, and kept so that one may use another."""

    def of_pair(
        self, meaning: str, sign: Sign = 0, fixed: float | None = None
    ) -> Callable[[Callable[[Batch], Array]], Callable[[Batch], Array]]:
        def declare(function: Callable[[Batch], Array]) -> Callable[[Batch], Array]:
            kept = _kept(function)
            self.column(meaning, sign=sign, fixed=fixed)(kept)
            return kept

        return declare

    def of_side(
        self, meaning: str, sign: Sign = 0, ways: str = "both either"
    ) -> Callable[[Callable[[OfSide], Array]], Callable[[Batch], tuple[Array, Array]]]:
        """`NAME_both` is the lesser of the two sides' values, and `NAME_either` the greater."""

        def declare(function: Callable[[OfSide], Array]) -> Callable[[Batch], tuple[Array, Array]]:
            sides = _kept(lambda batch: tuple(map(function, batch.sides)))
            for way in ways.split():
                combine = np.minimum if way == "both" else np.maximum

                def column(batch: Any, combine: np.ufunc = combine) -> Any:
                    return combine(*sides(batch))

                column.__name__ = f"{function.__name__}_{way}"
                self.column(f"{way.capitalize()}: {meaning}", sign=sign)(column)
            return sides

        return declare


def _kept(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    @wraps(function)
    def kept(batch: Comparison) -> Any:
        if function not in batch.columns:
            batch.columns[function] = function(batch)
        return batch.columns[function]

    return kept


# The quick features are computed for every candidate pair, and the rest only for those that score well.
QUICK = PairFeatures[Comparison, Side]()
DETAILED = PairFeatures[Comparison, Side]()


def _agree(batch: Comparison, numbers: Array) -> Array:
    ours, theirs = numbers[batch.pairs.a], numbers[batch.pairs.b]
    return np.asarray((ours == theirs) & (ours > 0))


@QUICK.of_pair("Their words are alike, rare ones counting most.", 1)
def alike_in_words(batch: Comparison) -> Array:
    return row_products(batch.corpus.token_vectors, batch.pairs)


@QUICK.of_pair("Their runs of letters are alike.", 1)
def alike_in_letters(batch: Comparison) -> Array:
    return row_products(batch.corpus.letter_vectors, batch.pairs)


@QUICK.of_pair("One store lists both.", -1)
def one_store(batch: Comparison) -> Array:
    return _agree(batch, batch.corpus.store)


@QUICK.of_pair("One has no known store.")
def store_unknown(batch: Comparison) -> Array:
    return np.asarray((batch.corpus.store[batch.pairs.a] == 0) | (batch.corpus.store[batch.pairs.b] == 0))


@QUICK.of_pair("Both have a price in one currency.")
def prices_known(batch: Comparison) -> Array:
    corpus, (a, b) = batch.corpus, batch.pairs
    return np.asarray(
        (corpus.price[a] > 0) & (corpus.price[b] > 0) & (corpus.currency[a] == corpus.currency[b])
    )


def _price_gap(batch: Comparison) -> Array:
    ours, theirs = (np.where(prices_known(batch), batch.corpus.price[side], 1) for side in batch.pairs)
    return np.asarray(np.abs(np.log(ours / theirs)))


@QUICK.of_pair("Their prices differ, up to double.", -1)
def price_gap(batch: Comparison) -> Array:
    return np.asarray(np.minimum(_price_gap(batch), 0.7))


@QUICK.of_pair("One costs more than twice the other.", -1)
def price_gap_beyond_double(batch: Comparison) -> Array:
    return np.asarray(np.clip(_price_gap(batch) - 0.7, 0, 1))


@QUICK.of_pair("They have one brand.", 1)
def same_brand(batch: Comparison) -> Array:
    return _agree(batch, batch.corpus.brand)


@QUICK.of_pair("They name one phone, tablet or graphics card, in one edition.", 1)
def same_name(batch: Comparison) -> Array:
    return _agree(batch, batch.corpus.name)


@QUICK.of_pair("They name one such model, with the same brand and memory.", 1)
def same_model(batch: Comparison) -> Array:
    return _agree(batch, batch.corpus.model)


@QUICK.of_pair("They name two such models.", -1)
def other_name(batch: Comparison) -> Array:
    name, (a, b) = batch.corpus.name, batch.pairs
    return np.asarray((name[a] != name[b]) & (name[a] > 0) & (name[b] > 0))


def same_volume(batch: Comparison) -> Array:
    return _agree(batch, batch.corpus.volume)


@DETAILED.of_pair("Typed specs agree.", 1)
def same_specs(batch: Comparison) -> Array:
    return np.asarray(np.log1p(row_products(batch.corpus.spec_vectors, batch.pairs)))


@DETAILED.of_side("the title says too little to name one product.", -1, "either")
def vague(side: Side) -> Array:
    return np.asarray(side.corpus.is_vague[side.ours])


@DETAILED.of_side("the title is long.")
def length(side: Side) -> Array:
    return np.asarray(np.log1p(side.corpus.tokens.sizes[side.ours]))


@QUICK.of_side("the other lacks this share of the title.")
def unshared_share(side: Side) -> Array:
    tokens = side.tokens
    return np.asarray(1 - (tokens.total(tokens.shared) + 1e-6) / (tokens.total(tokens.weight) + 1e-6))


@QUICK.of_side("the other lacks the title's first words.", -1)
def unshared_opening(side: Side) -> Array:
    tokens = side.tokens
    early = tokens.weight * side.corpus.earliness[tokens.cell] ** 2
    return np.asarray(tokens.total(early * tokens.missing) / (tokens.total(early) + 1e-6))


@QUICK.of_side("the shared words are many and rare.", 1, "both")
def shared_weight(side: Side) -> Array:
    return np.asarray(np.log1p(side.tokens.total(side.tokens.shared)))


@QUICK.of_side("a shared word is rare.", 1, "both")
def shared_rarest(side: Side) -> Array:
    return largest(side.tokens.pair, side.tokens.shared, side.tokens.count)


@DETAILED.of_side("shared words are in about one title a store.", 1, "both")
def shared_unique(side: Side) -> Array:
    tokens = side.tokens
    return np.asarray(np.log1p(tokens.total(tokens.shared * side.corpus.uniqueness[tokens.token])))


@DETAILED.of_side("quantities are shared.", 1, "both")
def shared_quantities(side: Side) -> Array:
    tokens = side.tokens
    return np.asarray(
        np.log1p(tokens.total(tokens.shared * (side.corpus.kind[tokens.cell] == Kind.QUANTITY)))
    )


@QUICK.of_side("it has words of its own that nothing explains.", -1)
def own_words(side: Side) -> Array:
    return side.own.amount(side.own.weight * side.own.is_unexplained)


@DETAILED.of_side("such a word is rare, and near the start.", -1)
def own_early_word(side: Side) -> Array:
    own = side.own
    return own.most(own.weight * own.is_unexplained * side.corpus.earliness[own.cell])


@DETAILED.of_side("the other's store writes such a word in other titles.", 0, "either")
def own_words_they_use(side: Side) -> Array:
    own, corpus = side.own, side.corpus
    store = corpus.store[own.other]
    return own.amount(
        own.weight * own.is_unexplained * (look_up(corpus.in_store, store, own.token) > (store == 0))
    )


@QUICK.of_side("such a word continues a shared name.", -1)
def name_goes_on(side: Side) -> Array:
    return side.own.most(side.own.weight * side.own.follows * side.own.is_unexplained)


@DETAILED.of_side("it alone states a spec or a brand.")
def own_description(side: Side) -> Array:
    return side.own.amount(side.own.weight * (side.own.role == TokenRole.DESCRIBED))


@QUICK.of_side("the other lacks part of its model's name.", -1)
def own_model_words(side: Side) -> Array:
    own = side.own
    return own.amount(own.wholly * (own.role == TokenRole.MODEL) * (own.kind != Kind.PIECE))


def _is_edition(side: Side) -> Array:
    return np.asarray((side.own.role == TokenRole.EDITION) & side.own.wholly & (side.own.kind != Kind.PIECE))


@QUICK.of_side('it alone has the word of an edition or a flavour, such as "Pro".', -1)
def own_edition(side: Side) -> Array:
    return side.own.most(_is_edition(side))


@QUICK.of_side("that word follows a shared one.", -1, "either")
def own_edition_in_name(side: Side) -> Array:
    return side.own.most(_is_edition(side) & side.own.follows_shared)


@QUICK.of_side("it alone has a colour.", -1)
def own_colour(side: Side) -> Array:
    return side.own.most((side.own.role == TokenRole.COLOUR) & side.own.wholly)


@QUICK.of_side('it alone has a letter or two after a shared word, as in "Vitamin D".', -1)
def own_letter(side: Side) -> Array:
    own = side.own
    return own.most(
        own.is_word * (side.corpus.length[own.cell] < 3) * own.follows * (own.role != TokenRole.DESCRIBED)
    )


@QUICK.of_side("the other has something else in that letter's place.", -1, "both")
def other_letter(side: Side) -> Array:
    own = side.own
    return own.most(own.is_unexplained & (side.corpus.length[own.cell] == 1) & own.is_replaced)


@QUICK.of_side("it has numbers of its own.", -1)
def own_numbers(side: Side) -> Array:
    own = side.own
    return own.amount(own.weight * own.is_number * (own.role != TokenRole.DESCRIBED))


@QUICK.of_side("such a number continues a shared name, as a sequel's does.", -1)
def own_number_in_name(side: Side) -> Array:
    own = side.own
    return own.most(own.is_number * own.wholly * (own.role != TokenRole.DESCRIBED) * own.follows)


@DETAILED.of_side("it has quantities of its own.")
def own_quantities(side: Side) -> Array:
    return side.own.amount(side.own.weight * (side.own.kind == Kind.QUANTITY))


@QUICK.of_side("it has pieces of codes of its own.", -1)
def own_pieces_of_codes(side: Side) -> Array:
    return side.own.amount(side.own.weight * (side.own.kind == Kind.PIECE))


@DETAILED.of_side('it is "for" what the other starts with.', -1, "either")
def is_for_the_other(side: Side) -> Array:
    own, tokens = side.own, side.corpus.tokens
    following = tokens.values[np.minimum(own.cell + 1, len(tokens.values) - 1)]
    opening = tokens.values[np.minimum(tokens.starts[own.other], len(tokens.values) - 1)]
    return own.most(side.corpus.is_fits_word[own.cell] & (following == opening))


@QUICK.of_side("another amount of one measure stands in its place.", -1, "either")
def other_quantity(side: Side) -> Array:
    return side.own.amount(side.own.is_replaced & (side.own.kind == Kind.QUANTITY))


@QUICK.of_side("the other has something else in a number's place.", -1)
def other_number(side: Side) -> Array:
    return side.own.most(side.own.is_replaced * side.own.is_number * (0.3 + side.own.follows))


@QUICK.of_side("the other has something else in a word's place.", -1)
def other_word(side: Side) -> Array:
    return side.own.most(side.own.is_replaced * side.own.is_unexplained * side.own.weight)


@DETAILED.of_side("the other has something else in the place of a piece of a code.", -1, "both")
def other_piece_of_code(side: Side) -> Array:
    own = side.own
    continues_code = own.follows_shared & (side.corpus.kind[own.cell - 1] == Kind.PIECE)
    return own.most(own.is_replaced & (own.kind == Kind.PIECE) & continues_code)


@QUICK.of_side("it has a model's code.")
def has_code(side: Side) -> Array:
    return side.codes.most(side.codes.weight)


@QUICK.of_side("the other has its code.", 1)
def code_shared(side: Side) -> Array:
    return side.codes.most(side.codes.weight * side.codes.is_shared)


@QUICK.of_side("that code is in about one title a store.", 1, "either")
def code_shared_is_unique(side: Side) -> Array:
    codes = side.codes
    return codes.most(codes.weight * codes.is_shared * side.corpus.uniqueness[codes.code])


@DETAILED.of_side("that code is its most telling one, and long enough to be a part number.", 1)
def part_number_shared(side: Side) -> Array:
    codes = side.codes
    return codes.most(codes.weight * codes.is_shared * codes.is_chief * (codes.length >= PART_NUMBER))


@QUICK.of_side("the other has its code with more or less around it.", 0, "either")
def code_extended(side: Side) -> Array:
    return side.codes.most(side.codes.weight * side.codes.kin.inside)


@QUICK.of_side("the two codes differ by a long ending, such as a region's.", 1, "either")
def code_with_long_ending(side: Side) -> Array:
    return side.codes.most(side.codes.weight * side.codes.kin.long_ending)


@QUICK.of_side("the two codes differ by an ending of a sign or two.", -1, "either")
def code_with_short_ending(side: Side) -> Array:
    return side.codes.most(side.codes.names_model * side.codes.kin.short_ending)


@QUICK.of_side("they differ so, and the code is as short as a processor's.", -1, "either")
def short_code_with_ending(side: Side) -> Array:
    codes = side.codes
    return codes.most(codes.names_model * codes.kin.short_ending * (codes.length < 8))


@QUICK.of_side("the other lacks its code.", -1)
def code_lacked(side: Side) -> Array:
    return side.codes.most(side.codes.weight * side.codes.is_lacked * side.codes.is_mixed)


@QUICK.of_side("the other lacks its long number.", -1)
def number_code_lacked(side: Side) -> Array:
    return side.codes.most(side.codes.weight * side.codes.is_lacked * ~side.codes.is_mixed)


@DETAILED.of_side("the other lacks its code, which other titles have.", -1)
def code_lacked_is_sold(side: Side) -> Array:
    codes = side.codes
    return codes.most(codes.weight * codes.is_lacked * (side.corpus.titles_with[codes.code] > 1))


@DETAILED.of_side("the other's code has the same digits and other letters.", 0, "either")
def code_in_other_letters(side: Side) -> Array:
    return side.codes.most(side.codes.weight * side.codes.is_lacked * side.codes.kin.same_digits)


@QUICK.of_side("the other's code has the same letters and other digits.", -1, "either")
def code_in_other_digits(side: Side) -> Array:
    return side.codes.most(side.codes.kin.same_shape)


@QUICK.of_side("the other's code differs in about one sign.", -1, "either")
def code_in_other_sign(side: Side) -> Array:
    codes = side.codes
    return codes.most(codes.is_lacked * (codes.kin.likeness > 0.78) * side.corpus.rarity[codes.code])


@QUICK.of_pair("No shared code or model names the product.", -1)
def unnamed(batch: Comparison) -> Array:
    code = np.max([*code_shared(batch), *code_extended(batch)], axis=0)
    return np.asarray((1 - np.minimum(1, 2 * code)) * ~same_name(batch))


@QUICK.of_pair("Nothing names the product, and one title has words of its own.", -1)
def unnamed_and_own_words_either(batch: Comparison) -> Array:
    return np.asarray(unnamed(batch) * np.maximum(*own_words(batch)))


@QUICK.of_pair("Nothing names the product, and each title has words of its own.", -1)
def unnamed_and_own_words_both(batch: Comparison) -> Array:
    return np.asarray(unnamed(batch) * np.minimum(*own_words(batch)))


@QUICK.of_pair("Nothing names the product, and a word stands in another's place.", -1)
def unnamed_and_other_word(batch: Comparison) -> Array:
    return np.asarray(unnamed(batch) * np.minimum(*other_word(batch)))


@QUICK.of_pair("Nothing names the product, and one title's name goes on.", -1)
def unnamed_and_name_goes_on(batch: Comparison) -> Array:
    return np.asarray(unnamed(batch) * np.maximum(*name_goes_on(batch)))


@DETAILED.of_pair("Nothing names the product, and the titles are alike.", 1)
def unnamed_and_alike(batch: Comparison) -> Array:
    return np.asarray(unnamed(batch) * alike_in_letters(batch))


@DETAILED.of_pair("Only one gives a model's code.")
def code_in_one_only(batch: Comparison) -> Array:
    return np.asarray(unnamed(batch) * np.abs(np.subtract(*has_code(batch))))


@QUICK.of_pair("Neither has a word, a number or a code that might tell it from the other.", 1)
def nothing_telling(batch: Comparison) -> Array:
    ours, theirs = (side.own.most(side.own.is_telling & side.own.wholly) for side in batch.sides)
    return np.asarray((ours + theirs == 0) & ~np.maximum(*vague(batch)))


@QUICK.of_pair("A code is shared, but each also has one of its own.", -1)
def other_codes_beside_shared(batch: Comparison) -> Array:
    return np.asarray(np.minimum(*code_lacked(batch)) * np.minimum(*code_shared(batch)))
