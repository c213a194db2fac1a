// The first view: what needs attention, who undercuts me, and what changed.

import { data } from "data";
import {
  badge,
  div,
  el,
  empty,
  heading,
  joined,
  link,
  note,
  notice,
  quoted,
  section,
  small,
  tile,
} from "dom";
import { DAY, ago, counted, day, money, number, signedPercent } from "format";
import { groupBy } from "lists";
import { offerAddress, titleCell, trendColumn } from "offers";
import { address, choice, live, param, setParams, textFilter } from "router";
import { fold, search } from "search";
import { pagedTable } from "table";
import { undercuts } from "views/mine";

const CHANGES_A_PAGE = 15;
const KINDS = {
  fell: { label: "Price drops", tone: "ok" },
  rose: { label: "Price rises", tone: "warn" },
  new: { label: "New", tone: "info" },
  back_in_stock: { label: "Back in stock", tone: "info" },
  sold_out: { label: "Sold out", tone: "plain" },
  gone: { label: "Gone", tone: "plain" },
};
const PERIODS = [
  ["", "Since the last check"],
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["all", "All time"],
];

function attention() {
  const { level, headline, first } = data.health;
  return notice(
    level,
    el("b", {}, `${headline}. `),
    first && [quoted(first), " "],
    link(address("health"), "See health"),
  );
}

// Days are counted back from the newest page, so that an old report still shows what it did.
function isRecent(change) {
  if (param("since") === "") return change.is_latest;
  return param("since") === "all" || change.time >= data.newest - param("since") * DAY;
}

function recentChanges() {
  const recent = data.changes.filter(
    (change) => isRecent(change) && [change.store, ""].includes(param("store")),
  );
  return search(
    param("q"),
    recent,
    (change) => fold(change.name),
    (change) => change.price,
  );
}

const COLUMNS = [
  {
    label: "Offer",
    kind: "wide",
    sort: "title",
    by: (change) => change.title.toLowerCase(),
    cell: (change) => titleCell(offerAddress(change), change.name, quoted(change.store)),
  },
  {
    label: "Seen",
    kind: "unbroken muted",
    sort: "time",
    largestFirst: true,
    by: (change) => change.time,
    cell: (change) => day(change.time),
  },
  {
    label: "Change",
    sort: "change",
    by: (change) => change.percent,
    cell: ({ event, percent }) =>
      badge(KINDS[event].tone, percent === null ? KINDS[event].label : signedPercent(percent)),
  },
  trendColumn((change) => change),
  {
    label: "Price",
    kind: "number main",
    sort: "price",
    by: (change) => change.price,
    group: (change) => change.market,
    cell: (change) => [
      change.price !== null && el("b", { class: "price" }, money(change.price, change)),
      change.old !== null && small(`was ${money(change.old, change)}`),
    ],
  },
];

function kindTiles(byKind) {
  return Object.entries(KINDS).map(([kind, { label, tone }]) => {
    const [count, isChosen] = [byKind.get(kind)?.length ?? 0, param("kind") === kind];
    const onclick = () => setParams({ kind: isChosen ? "" : kind });
    return tile({
      label,
      value: number(count),
      tone: count > 0 ? tone : "none",
      id: `kind-${kind}`,
      "aria-pressed": String(isChosen),
      onclick,
    });
  });
}

function changes() {
  if (data.changes.length === 0) {
    return empty(
      "Nothing has changed yet",
      note("Changes show once a page has been saved twice."),
      link(address("products"), "Browse the products"),
    );
  }
  const recent = recentChanges();
  const byKind = groupBy(recent, (change) => change.event);
  const found = param("kind") ? (byKind.get(param("kind")) ?? []) : recent;
  const isCut = [...groupBy(data.changes, (change) => change.event).values()].some(
    (its) => its.length >= data.changes_of_a_kind && isRecent(its.at(-1)),
  );
  return [
    div("tiles kinds", kindTiles(byKind)),
    found.length > 0
      ? pagedTable(COLUMNS, found, CHANGES_A_PAGE)
      : empty("No change here", note("Try a longer period, or fewer filters.")),
    isCut &&
      note(
        `Only the newest ${number(data.changes_of_a_kind)} of each kind are here. The command fiex changes lists them all.`,
      ),
  ];
}

function draw() {
  const stores = [...new Set(data.collections.map((collection) => collection.store))].sort();
  const about = joined(
    `${counted(data.offers, "offer")} in ${counted(stores.length, "store")}`,
    data.newest !== null && `newest prices from ${day(data.newest)} (${ago(data.newest)})`,
  );
  const controls = data.changes.length > 0 && [
    textFilter("q", "Search the changes", { type: "search" }),
    stores.length > 1 &&
      choice("store", "Store", [["", "All stores"], ...stores.map((store) => [store, store])]),
    choice("since", "Period", PERIODS),
  ];
  return [
    heading("Overview", about),
    attention(),
    undercuts(),
    section("What changed", controls, live(changes)),
  ];
}

export const overview = { tab: "Overview", draw };
