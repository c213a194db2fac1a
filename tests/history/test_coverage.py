"""When an offer is gone or new, and how a visit went."""

import pytest
from msgspec.structs import replace

from fiex_pipeline.history.readings import PageOutcome
from fiex_pipeline.model.visit import Ending
from tests.history.days import (
    BLOCKED,
    NOT_FOUND,
    UNCHANGED,
    A,
    B,
    C,
    D,
    E,
    at,
    fetched,
    findings,
    history,
    linking,
    offer,
    page,
    product,
)

KETTLE = offer("Glass Kettle K200X", url="/k")


def pages(*contents, ending=Ending.LAST_PAGE):
    """A fetched listing, each page of which links to the next."""
    linked = [linking(each) if isinstance(each, list) else each for each in contents[:-1]]
    return fetched({f"/k?page={n}": each for n, each in enumerate([*linked, contents[-1]], 1)}, ending)


def outcomes(*days):
    return [visit.outcome for found in findings(*days) for visit in found.visits]


def test_an_offer_may_have_moved_to_a_blocked_page_however_long_that_lasts():
    days = [{"1": [A, B], "2": [C, D]}, *[{"1": [A, C], "2": BLOCKED}] * 10]
    assert history(*days) == history(*days, {"1": [A, C], "2": [B, D]}) == []
    assert history(*days, {"1": [A, C], "2": [D]}) == [(11, "gone", "Kettle B")]


def test_a_page_that_is_no_longer_saved_holds_the_others_back_for_a_week():
    assert history({"1": [A, B], "2": [C]}, *[{"1": [A, E]}] * 9)[1:] == [(9, "gone", "Kettle B")]


def test_a_page_that_has_only_lost_an_offer_needs_no_later_page():
    assert history({"1": [A, B], "2": [C]}, {"1": [A], "2": BLOCKED}) == [(1, "gone", "Kettle B")]


def test_a_blocked_page_of_another_listing_holds_nothing_back():
    days = [{"/tv": [A, B], "/hifi": [C]}, {"/tv": [E, A], "/hifi": BLOCKED}]
    assert history(*days) == [(1, "new", "Kettle E"), (1, "gone", "Kettle B")]


def test_a_listing_has_lost_its_last_page_only_if_it_no_longer_links_to_it():
    assert history({"1": [A, B], "2": [C]}, {"1": [A, B]}) == []
    assert history({"1": linking([A, B]), "2": [C]}, {"1": linking([A, B])}) == []
    assert history({"1": linking([A, B]), "2": [C]}, *[{"1": [A, B]}] * 2) == [(2, "gone", "Kettle C")]


def test_a_visit_that_stops_short_of_the_end_makes_nothing_gone_or_new():
    assert history(linking([A, B]), linking([C, A])) == [(1, "new", "Kettle C")]
    assert history(linking([A, B]), {"1": linking([A, B]), "2": [C]}) == []
    assert history({"1": [A], "2": BLOCKED}, {"1": [A], "2": [C]}) == []
    assert history(pages([A, B], ending=Ending.PAGE_LIMIT), pages([A, C], ending=Ending.PAGE_LIMIT)) == []


def test_pages_that_are_named_anew_each_day():
    assert history({"a": [A, B], "b": [C, D]}, {"c": [A, B], "d": [C]}) == [(1, "gone", "Kettle D")]


@pytest.mark.parametrize("hole", [NOT_FOUND, page(), page(outcome=PageOutcome.OTHER), BLOCKED])
@pytest.mark.parametrize("days", [1, 9])
def test_a_hole_in_a_listing_makes_nothing_gone(hole, days):
    whole, broken = pages([A, B], [C, D], [E]), pages([A, B], hole, ending=Ending.BROKEN_LINK)
    assert history(whole, *[broken] * days, whole) == history(*[broken] * days, whole) == []
    assert outcomes(whole, broken) == ["complete", "partial"]
    saved = {"1": linking([A, B]), "2": linking([C, D]), "3": [E]}
    assert history(saved, *[saved | {"2": hole}] * days, saved) == []


def test_a_pager_that_always_links_on_ends_at_its_first_empty_page():
    def day(*contents):
        return pages(*contents, page(), ending=Ending.BROKEN_LINK)

    assert history(day([A, B], [C, D]), day([A, B]), day([A, B], [C, D])) == []
    assert history(day([A, B], [C]), day([B, C]), day([B, C], [D])) == [
        (1, "gone", "Kettle A"),
        (2, "new", "Kettle D"),
    ]


@pytest.mark.parametrize("shifted", [[B, D], [D, E]])
def test_an_absence_from_a_listing_that_may_have_shifted_needs_a_second_visit(shifted):
    before, during = pages([A, B], [C, D], [E]), pages([A, B], shifted, *[[E]] * (E not in shifted))
    assert history(before, during, before) == []
    assert history(before, during, pages([A, B], [D, E])) == [(2, "gone", "Kettle C")]


def test_a_listing_may_shift_on_two_visits_in_a_row():
    before, shifted = pages([A, B], [C, D, E]), pages([A, B], [B, D, E])
    assert history(before, shifted, shifted, before) == []
    assert history(before, shifted, pages([A, B], [B, C, E]), before) == []
    assert history(before, *[shifted] * 3) == [(3, "gone", "Kettle C")]


def test_an_offer_may_shift_by_several_pages():
    before = pages([A], [B], [C, D, E])
    assert history(before, pages([A], [B], [C, A, E]), before) == []


def test_an_offer_that_is_pinned_to_every_page_is_no_shift():
    assert history(pages([A, B], [A, C, D, E]), pages([A, B], [A, C, E])) == [(1, "gone", "Kettle D")]


def test_a_fetched_listing_that_is_suddenly_empty_needs_a_second_visit():
    assert history(fetched([A]), fetched([]), fetched([A])) == []
    assert history(fetched([A]), fetched([]), fetched([])) == [(2, "gone", "Kettle A")]


def test_adverts_are_neither_new_nor_gone():
    assert history(*([A, B, at(each, 50, is_sponsored=True)] for each in (C, D, E))) == []


@pytest.mark.parametrize(
    "instead",
    [
        NOT_FOUND,
        page([A, B, C], redirected_to="/kitchen"),
        page([A, B, C]),
        page(outcome=PageOutcome.OTHER, redirected_to="/welcome"),
        page(outcome=PageOutcome.BLOCKED, redirected_to="/"),
        product(offer("Glass Kettle K300X", 60, "/k3"), redirected_to="/k3"),
        product(offer("Glass Kettle K200X Mk2", 60, "/k3"), redirected_to="/k3"),
        product(offer("Lid for Glass Kettle K200X", 60, "/k3"), redirected_to="/k3"),
    ],
)
@pytest.mark.parametrize("visit", [fetched, lambda each: {"/k": each}])
def test_a_withdrawn_product_is_gone_and_what_stands_in_its_place_is_not_new(visit, instead):
    days = [visit(each) for each in (product(KETTLE), instead, instead, product(at(KETTLE, 90)))]
    assert history(*days) == [(1, "gone", KETTLE.title), (3, 100, 90), (3, "back_in_stock", KETTLE.title)]
    assert outcomes(*days) == ["complete", "removed", "removed", "complete"]
    notices = [(day, each.event) for day, found in enumerate(findings(*days)) for each in found.watch_events]
    assert notices == [(1, "stopped"), (3, "recovered")]


@pytest.mark.parametrize(
    "moved",
    [
        product(offer(KETTLE.title, 90, "/item/two"), redirected_to="/item/two"),
        product(offer("Clear Jug Kettle, model K200X", 90, "/item/two"), redirected_to="/item/two"),
        page([A, at(KETTLE, 90), B], redirected_to="/kitchen"),
    ],
)
def test_a_product_is_followed_through_a_redirect(moved):
    assert history(*map(fetched, (product(KETTLE), moved, moved))) == [(1, 100, 90)]


@pytest.mark.parametrize(
    ("outcome", "target"),
    [(PageOutcome.BLOCKED, "/x"), (PageOutcome.OTHER, "/queue"), (PageOutcome.OTHER, "/hello?then=%2Fk")],
)
def test_a_redirect_to_a_check_is_a_failure(outcome, target):
    days = [fetched(product(KETTLE)), fetched(page(outcome=outcome, redirected_to=target))]
    assert (history(*days), outcomes(*days)) == ([], ["complete", "failed"])


def test_a_listing_is_followed_through_a_redirect_only_if_it_has_its_offers():
    moved, other = page([at(A, 90), B], redirected_to="/new"), page([C, D], redirected_to="/")
    assert history(fetched([A, B]), fetched(moved)) == [(1, 100, 90)]
    assert history(fetched([A, B]), fetched(other)) == [(1, "gone", "Kettle A"), (1, "gone", "Kettle B")]


def test_a_new_watch_is_no_news_and_nor_is_an_offer_that_moves_to_another():
    def day(tv, hifi):
        return fetched(tv, watch="tv"), fetched(hifi, watch="hifi")

    assert history(fetched([A, B], watch="tv"), day([A, B], [C]), day([A], [at(B, 90), C])) == [(2, 100, 90)]


def test_a_crawl_follows_each_product_page_by_itself():
    def crawl(ending=Ending.LAST_PAGE, **its):
        return fetched(
            {f"/p/{'-abcde'.index(name)}": each for name, each in its.items()}, ending, is_crawl=True
        )

    first = crawl(a=product(A), b=product(B), c=product(C), d=product(D))
    assert history(first, crawl(Ending.PAGE_LIMIT, a=UNCHANGED)) == []
    assert history(first, crawl(a=UNCHANGED, b=BLOCKED, c=NOT_FOUND, e=product(E))) == [
        (1, "new", "Kettle E"),
        (1, "gone", "Kettle C"),
        (1, "gone", "Kettle D"),
    ]


def test_a_recorded_visit_takes_over_from_archives_that_have_no_record():
    before = {"/k": linking([A, B], "/k?page=2"), "/k?page=2": [C], "/other": [D]}
    assert history(before, *[fetched([at(A, 90), E, B])] * 2) == [
        (1, 100, 90),
        (1, "new", "Kettle E"),
        (2, "gone", "Kettle C"),
    ]


def shelf(section, *numbers):
    return [offer(f"Toaster T{n}", url=f"/t/{n}", section=section) for n in numbers]


def grid(*numbers):
    return shelf("grid", *numbers)


def kinds(*days):
    return [(day, event, int(title.removeprefix("Toaster T"))) for day, event, title in history(*days)]


WHOLE = pages(grid(1, 2, 3), grid(4, 5, 6), grid(7, 8))


@pytest.mark.parametrize(
    "suggestions", [shelf("sorry", 50, 51, 52), shelf("sorry", 1, 2), shelf("sorry", 7, 8), grid(50, 51, 52)]
)
@pytest.mark.parametrize("days", [1, 3])
def test_an_error_page_with_suggestions_in_a_listing_is_a_page_that_was_not_read(suggestions, days):
    broken = pages(grid(1, 2, 3), suggestions)
    assert history(WHOLE, *[broken] * days, WHOLE) == []
    assert outcomes(WHOLE, broken) == ["complete", "partial"]


def test_an_error_page_in_place_of_the_last_page_or_on_the_first_visit():
    broken = pages(grid(1, 2, 3), grid(4, 5, 6), shelf("sorry", 50, 51))
    assert history(WHOLE, *[broken] * 7, WHOLE) == []
    assert history(WHOLE, pages(grid(1, 2, 3), shelf("sorry", 50, 51), grid(7, 8)), WHOLE) == []
    assert history(pages(grid(1, 2, 3), shelf("sorry", 50, 51)), WHOLE, WHOLE) == []


def test_suggestions_in_place_of_a_whole_listing_are_not_new():
    whole, empty = fetched(grid(1, 2)), fetched(shelf("sorry", 50, 51))
    assert history(whole, empty, whole) == []
    assert kinds(whole, empty, empty, empty) == [(2, "gone", 1), (2, "gone", 2)]


def test_a_page_that_has_really_changed_is_news():
    assert kinds(WHOLE, pages(grid(1, 2, 3), grid(4, 5, 6), grid(9)))[0] == (1, "new", 9)
    assert kinds(WHOLE, pages(shelf("new look", 1, 2, 3), shelf("new look", 4, 6))) == [
        (1, "gone", 5),
        (1, "gone", 7),
        (1, "gone", 8),
    ]
    assert kinds(WHOLE, *[pages(grid(1, 2, 3), grid(9, 10, 11))] * 9)[0] == (9, "new", 9)


def test_a_full_page_that_loses_its_link_needs_a_second_visit():
    cut = pages(grid(1, 2, 3), grid(4, 5, 6))
    assert history(WHOLE, cut, WHOLE) == []
    assert kinds(WHOLE, cut, cut, cut) == [(2, "gone", 7), (2, "gone", 8)]
    assert kinds(WHOLE, pages(grid(1, 3, 4), grid(5, 6, 7))) == [(1, "gone", 2), (1, "gone", 8)]


def test_a_notice_in_unknown_words_is_a_failure_until_the_next_visit_confirms_it():
    def day(kettle, other=None):
        return fetched(kettle), fetched(other or product(A), watch="other")

    notice, on_sale = page(outcome=PageOutcome.OTHER), day(product(KETTLE))
    assert history(on_sale, day(notice), on_sale, day(notice), on_sale) == []
    assert history(on_sale, *[day(notice)] * 3) == [(2, "gone", KETTLE.title)]
    assert outcomes(on_sale, *[day(notice)] * 3)[::2] == ["complete", "failed", "removed", "removed"]
    assert history(on_sale, *[day(notice, notice)] * 3) == []
    assert history(on_sale, *[day(page(outcome=PageOutcome.BARE))] * 3) == []


CLOSED = page(outcome=PageOutcome.OTHER, redirected_to="/holding.html")


@pytest.mark.parametrize("again", [page([A, B]), UNCHANGED])
def test_a_listing_that_leads_to_a_page_with_no_offers_is_removed_at_the_second_visit(again):
    assert history(*map(fetched, ([A, B], CLOSED, again, CLOSED, again))) == []
    assert history(*map(fetched, ([A, B], CLOSED, CLOSED))) == [(2, "gone", A.title), (2, "gone", B.title)]


def test_products_that_all_lead_to_a_page_with_no_offers_are_not_gone():
    def day(*pages):
        return tuple(fetched(each, watch=str(number)) for number, each in enumerate(pages))

    on_sale = day(product(KETTLE), product(A))
    assert history(on_sale, *[day(CLOSED, CLOSED)] * 3, on_sale) == []


@pytest.mark.parametrize(("asked", "outcome"), [("/p/7", "removed"), ("/old-kitchen", "complete")])
def test_a_products_address_that_leads_to_a_category_from_the_start_is_removed(asked, outcome):
    days = [fetched({asked: page(each, redirected_to="/kitchen")}) for each in ([A, B], [A, at(B, 90), C])]
    assert outcomes(*days) == [outcome] * 2
    assert bool(history(*days)) == (outcome == "complete")


@pytest.mark.parametrize("step", [2, 4])
@pytest.mark.parametrize("repeats", [0, 3])
def test_a_section_that_keeps_changing_is_a_carousel(step, repeats):
    def day(turn, *numbers):
        return fetched([*shelf("picks", *range(50 + step * turn, 54 + step * turn)), *grid(*numbers)])

    days = [day(0, 1, 2, 3, 4), day(1, 1, 2, 3, 4), *[day(2, 1, 2, 3, 5)] * (1 + repeats), day(3, 1, 2, 3, 5)]
    assert kinds(*days) == [(2, "new", 5), (2, "gone", 4)]


def test_a_section_that_changes_once_is_news_at_the_next_visit():
    before, after = (fetched([*grid(1, 2, 3), *shelf("teas", *its)]) for its in ((50, 51), (52, 53)))
    assert history(before, after, before) == []
    assert kinds(before, after, after, after) == [
        (2, "new", 52),
        (2, "new", 53),
        (2, "gone", 50),
        (2, "gone", 51),
    ]
    assert history(before, after, fetched(UNCHANGED)) == history(before, after, after)


def test_an_unchanged_soft_404_is_still_one():
    category = page([A, B], redirected_to="/kitchen")
    days = [
        fetched(each) for each in (product(KETTLE), category, replace(UNCHANGED, redirected_to="/kitchen"))
    ]
    assert outcomes(*days) == ["complete", "removed", "removed"]
