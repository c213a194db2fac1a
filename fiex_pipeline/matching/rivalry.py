"""The features of a shortlisted pair that come from its facts and from the other pairs."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.special import expit

from fiex_pipeline.matching import features
from fiex_pipeline.matching.arrays import Array, Pairs
from fiex_pipeline.matching.comparison import Comparison, Side
from fiex_pipeline.matching.context import NO_RIVAL, Context
from fiex_pipeline.matching.corpus import Corpus, TokenRole
from fiex_pipeline.matching.differences import ONE_SIZE, Topic
from fiex_pipeline.matching.features import PairFeatures
from fiex_pipeline.matching.words import Kind

_TELLING_CODE = 0.5  # the weight of a code that is long and rare enough to name a product
TOPIC_BITS = {topic: 1 << at for at, topic in enumerate(Topic)}


class SideInContext(Side):
    def __init__(self, batch: "ComparisonInContext", which: int) -> None:
        super().__init__(batch, which)
        self.context, self.at = batch.context, batch.at
        self.score, self.stores_known = batch.context.scores[batch.at], ~features.store_unknown(batch)

    def lead_over(self, rivals: Array) -> Array:
        return np.asarray(self.score - rivals[self.which, self.at])

    @cached_property
    def surprise(self) -> Array:
        return np.asarray(
            self.context.surprise(self.own, self.context.trust[self.at]) * (self.own.kind != Kind.PIECE)
        )


class ComparisonInContext(Comparison):
    """Some of a shortlist's pairs. `topics` has the bits of what each differs in."""

    def __init__(
        self, corpus: Corpus, pairs: Pairs, context: Context, topics: Array, at: Array | slice
    ) -> None:
        super().__init__(corpus, pairs.at(at))
        self.context, self.topics, self.at = context, topics[at], at
        self.sides = SideInContext(self, 0), SideInContext(self, 1)


IN_CONTEXT = PairFeatures[ComparisonInContext, SideInContext]()


def _differ_in(topic: Topic) -> Callable[[ComparisonInContext], Array]:
    def column(batch: ComparisonInContext) -> Array:
        return np.asarray(batch.topics & TOPIC_BITS[topic] > 0)

    column.__name__ = f"differ_in_{topic.name.lower()}"
    return column


for _topic in (Topic.BRAND, Topic.COLOUR, Topic.MODEL, Topic.SPEC, Topic.AMOUNT, Topic.EXTRA):
    IN_CONTEXT.of_pair(_topic.value, -1)(_differ_in(_topic))


@IN_CONTEXT.of_pair("Nothing is known to differ: no fact, edition, number or code stands against another.", 1)
def nothing_against(batch: ComparisonInContext) -> Array:
    either = (
        features.own_edition,
        features.is_for_the_other,
        features.code_in_other_digits,
        features.code_in_other_sign,
        features.short_code_with_ending,
    )
    both = (
        features.other_number,
        features.other_letter,
        features.other_piece_of_code,
        features.own_model_words,
    )
    against = [np.maximum(*feature(batch)) for feature in either] + [
        np.minimum(*feature(batch)) for feature in both
    ]
    stated = batch.topics & ~(TOPIC_BITS[Topic.CONDITION] | TOPIC_BITS[Topic.SIZE])
    return np.asarray(~np.any([*against, stated, features.price_gap_beyond_double(batch)], axis=0))


@IN_CONTEXT.of_pair("Besides, both have one part number or name one model.", 1)
def named_and_nothing_against(batch: ComparisonInContext) -> Array:
    return np.asarray(
        nothing_against(batch)
        & ((np.maximum(*features.part_number_shared(batch)) > 0) | features.same_model(batch))
    )


@IN_CONTEXT.of_pair("Besides, they have one brand, and each has all the other's codes.", 1)
def codes_agree_and_nothing_against(batch: ComparisonInContext) -> Array:
    lacked = np.max([*features.code_lacked(batch), *features.number_code_lacked(batch)], axis=0)
    is_coded = (np.minimum(*features.code_shared(batch)) > 0) & (lacked == 0)
    return np.asarray(nothing_against(batch) & features.same_brand(batch) & is_coded)


# The labelled sets have few phones and cards and no bottles, so these two weights are set by hand.
@IN_CONTEXT.of_pair("Besides, they name one phone, tablet or graphics card with one memory.", fixed=2.0)
def one_model_and_nothing_against(batch: ComparisonInContext) -> Array:
    return np.asarray(nothing_against(batch) & features.same_model(batch))


@IN_CONTEXT.of_pair(
    "Besides, they are bottles of one brand and age or vintage, of one size or at about one price.", fixed=2.0
)
def one_bottle_and_nothing_against(batch: ComparisonInContext) -> Array:
    corpus, (a, b) = batch.corpus, batch.pairs
    agree = features.same_brand(batch) & (features.same_specs(batch) > 0) & features.nothing_telling(batch)
    is_one_size = (features.price_gap(batch) < np.log(ONE_SIZE)) | features.same_volume(batch)
    return np.asarray(
        nothing_against(batch) & corpus.is_bottle[a] & corpus.is_bottle[b] & agree & is_one_size
    )


# The sets' labels often part two offers that give one part number, so they understate what it proves.
@IN_CONTEXT.of_pair(
    "Besides, they have one brand, and one long part number is the chief code of both.", fixed=1.2
)
def one_part_number_and_nothing_against(batch: ComparisonInContext) -> Array:
    is_shared = np.minimum(*features.part_number_shared(batch)) > _TELLING_CODE
    return np.asarray(nothing_against(batch) & features.same_brand(batch) & is_shared)


@IN_CONTEXT.of_pair("The pair scores well by itself.", 1)
def first_score(batch: ComparisonInContext) -> Array:
    return np.asarray(np.minimum(batch.context.scores[batch.at], 5))


@IN_CONTEXT.of_pair("Both take the same offers of third stores for their match.", 1)
def same_best_in_third_stores(batch: ComparisonInContext) -> Array:
    return np.asarray(np.log1p(batch.context.same_picks[batch.at]))


@IN_CONTEXT.of_pair("They take different offers of third stores for their match.", -1)
def other_best_in_third_stores(batch: ComparisonInContext) -> Array:
    return np.asarray(np.log1p(batch.context.other_picks[batch.at]))


@IN_CONTEXT.of_pair("They have likely partners in common.", 1)
def partners_in_common(batch: ComparisonInContext) -> Array:
    return np.asarray(np.log1p(batch.context.common_partners[batch.at]))


@IN_CONTEXT.of_side("it has likely partners that the other lacks.", -1)
def partners_not_in_common(side: SideInContext) -> Array:
    others = side.context.partners[side.ours] - expit(side.score)
    return np.asarray(1 - (side.context.common_partners[side.at] + 0.3) / (others + 0.3))


@IN_CONTEXT.of_side("it fits the other better than any of that store's other offers.", 1, "both")
def lead_in_their_store(side: SideInContext) -> Array:
    return np.asarray(
        np.log1p(np.clip(side.lead_over(side.context.rival_in_store), 0, 8)) * side.stores_known
    )


@IN_CONTEXT.of_side("it fits another offer of that store better.", -1)
def beaten_in_their_store(side: SideInContext) -> Array:
    return np.asarray(
        np.log1p(np.maximum(-side.lead_over(side.context.rival_in_store), 0)) * side.stores_known
    )


@IN_CONTEXT.of_side("the other is likely to be its one match in that store.", 1)
def share_in_their_store(side: SideInContext) -> Array:
    return np.asarray(side.context.share_in_store[side.which, side.at] * side.stores_known)


@IN_CONTEXT.of_pair("Nothing names the product, and a spec or an amount differs.", -1)
def unnamed_and_other_spec(batch: ComparisonInContext) -> Array:
    bits = TOPIC_BITS[Topic.SPEC] | TOPIC_BITS[Topic.AMOUNT] | TOPIC_BITS[Topic.MODEL]
    return np.asarray(features.unnamed(batch) * (batch.topics & bits > 0))


@IN_CONTEXT.of_side("it fits the other better than any other offer.", 1)
def lead_anywhere(side: SideInContext) -> Array:
    return np.asarray(np.log1p(np.clip(side.lead_over(side.context.rival_anywhere), 0, 8)))


@IN_CONTEXT.of_side("it fits another offer better.", -1)
def beaten_anywhere(side: SideInContext) -> Array:
    return np.asarray(np.log1p(np.maximum(-side.lead_over(side.context.rival_anywhere), 0)))


@IN_CONTEXT.of_side(
    "it also fits an offer that clashes with the other, as a title without its size does.", -1, "either"
)
def contested(side: SideInContext) -> Array:
    rival = side.context.clashing_rival[side.which, side.at]
    return np.asarray(expit(rival - side.score) * (rival > NO_RIVAL))


@IN_CONTEXT.of_side("the other's store seems to sell much of what its store does.", 1)
def store_sells_ours(side: SideInContext) -> Array:
    return np.asarray(np.sqrt(side.context.also_sold[side.which, side.at]))


@IN_CONTEXT.of_side("it has words of its own that the other's store keeps in its likely matches.", -1)
def own_words_they_keep(side: SideInContext) -> Array:
    return side.own.amount(side.surprise * side.own.weight * side.own.is_telling)


@IN_CONTEXT.of_side("such a word is near the start.", -1)
def own_early_word_they_keep(side: SideInContext) -> Array:
    return side.own.most(
        side.surprise * side.corpus.earliness[side.own.cell] * (side.own.role < TokenRole.TYPE)
    )
