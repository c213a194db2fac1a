"""Matches the current offers of all collections into products."""

from collections.abc import Sequence

from fiex_pipeline.formats.rows import json_text
from fiex_pipeline.matching.corrections import Correction, applied, corrections_beside, corrections_of
from fiex_pipeline.matching.ids import Member, moved_members, stable_ids
from fiex_pipeline.matching.items import CurrentOffer, Grouping
from fiex_pipeline.matching.products import agreed_specs, condition_of, hosts, members_by_group, name_ranks
from fiex_pipeline.runner.code import all_code
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.stage import DatabaseStage
from fiex_pipeline.runner.stages.labelled_records import OFFERS
from fiex_pipeline.store import products
from fiex_pipeline.store.catalogue import stored_rows
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.rows import Row
from fiex_plugins.errors import FiexError


class _Products(DatabaseStage):
    def update(self, context: RunContext) -> int:
        """A mistake in the corrections must not cost the run its offers, so it only holds this stage back."""
        if isinstance(mistake := _corrections_or_mistake(context), str):
            context.listener.warn(f"{mistake}. Until that is mended, the products stay as they were")
            return 0
        matched = super().update(context)
        for line, cause in products.unapplied_corrections(context.draft.reader):
            context.listener.warn(f"{corrections_beside(context.draft.path)}:{line}: not applied: {cause}")
        return matched


def _corrections_or_mistake(context: RunContext) -> list[Correction] | str:
    try:
        return corrections_of(context.draft.path)
    except FiexError as error:
        return str(error)


def _skus(context: RunContext) -> list[str]:
    """Those of the catalogue that the corrections name, which are no offers and so need no warning."""
    if isinstance(corrections := _corrections_or_mistake(context), str) or not corrections:
        return []
    named = {name.text for correction in corrections for name in correction.names}
    return [row.sku for row in stored_rows(context.draft.reader) if row.sku in named]


def _match_offers(context: RunContext) -> int:
    """Returns how many offers were matched. New prices alone change no match."""
    corrections, skus = corrections_of(context.draft.path), _skus(context)
    made_from = fingerprint(all_code(), products.offers_digest(context.draft.reader), corrections, skus)
    if products.carry_matches_over(context.draft, made_from):
        return 0
    from fiex_pipeline.matching.matcher import group_items  # a run with nothing new need not load SciPy

    products.remember_named_products(
        context.draft, {name.text for each in corrections for name in each.names}
    )
    reader = context.draft.reader
    offers, known = products.current_offers(reader), products.known_members(reader)
    now = products.next_matching(reader)
    given, unapplied = applied(corrections, (offer.known_as for offer in offers), skus)
    with context.listener.progress("Matching", 1) as advance:
        grouping = group_items([offer.item for offer in offers], given)
        advance(1)
    members = [
        Member(offer.collection, offer.offer_key, offer.item.title, offer.item.gtin) for offer in offers
    ]
    ids = stable_ids(members, grouping.same, known, now)
    members = [
        member._replace(product=ids[group]) for member, group in zip(members, grouping.same, strict=True)
    ]
    since = {member.product: member.since for member in sorted(known, key=lambda member: -member.since)}
    seniority = {group: since.get(product, now) for group, product in ids.items()}
    matches = _matches(offers, grouping, ids, hosts([offer.item for offer in offers], grouping, seniority))
    products.store_matches(context.draft, matches, moved_members(members, known, now), made_from)
    products.store_unapplied_corrections(context.draft, unapplied)
    return len(offers)


def _matches(
    offers: Sequence[CurrentOffer], grouping: Grouping, ids: dict[int, str], host_of: dict[int, int]
) -> list[Row]:
    rows = []
    weakest = {
        group: min(grouping.possible_confidence[place] for place in places)
        for group, places in members_by_group(grouping.possible).items()
    }
    for group, places in members_by_group(grouping.same).items():
        items = [offers[place].item for place in places]
        specs, is_guest = json_text(agreed_specs(items)), host_of[group] != group
        for place, item, rank in zip(places, items, name_ranks(items), strict=True):
            verdict = (
                ("possible", weakest[grouping.possible[place]])
                if is_guest
                else ("same", grouping.same_confidence[place])
            )
            described = (item.store, condition_of(item), rank, specs)
            rows.append((*offers[place][:4], item.title, ids[host_of[group]], *verdict, *described))
    return rows


PRODUCTS = _Products(
    name="products",
    description="The offers of all stores, matched into products.",
    inputs=(OFFERS,),
    preview=("product", "name", "offers", "stores"),
    work=_match_offers,
    depends_on=lambda context: (
        products.places_digest(context.draft.reader),
        _corrections_or_mistake(context),
        _skus(context),
    ),
)
