// Health: each watch's status and each collection's problems, with the page and the cause.

import { colour, dailyLine, historyChart } from "charts";
import { data } from "data";
import {
  badge,
  div,
  el,
  empty,
  facts,
  heading,
  joined,
  link,
  note,
  notice,
  panel,
  quoted,
  section,
  sized,
  small,
  storeLink,
  tile,
} from "dom";
import { ago, counted, day, money, number, plainName, share } from "format";
import { groupBy } from "lists";
import { collectionAddress, comparable, explainPage, offerAddress, trendColumn } from "offers";
import { address, live, param } from "router";
import { pagedTable, table } from "table";
import { priceSummary } from "views/browse";

const PAGES_SHOWN = 5;
const LEVELS = { fail: "Not working", warn: "Needs a look", old: "Out of date", ok: "Working" };
const STATUSES = {
  ok: ["ok", "Working"],
  partial: ["warn", "Partly read"],
  blocked: ["fail", "Blocked"],
  failed: ["fail", "Not working"],
  removed: ["warn", "Removed by the store"],
  paused: ["plain", "Paused"],
  new: ["info", "Not checked yet"],
};

export function watchColumns(detailsOf = () => null) {
  const offers = (watch) =>
    watch.price !== null
      ? el("b", { class: "price" }, money(watch.price, watch))
      : watch.offers
        ? counted(watch.offers, "offer")
        : null;
  const outside = ({ url }) => storeLink(url, quoted(url.replace(/^https?:\/\/(www\.)?/, "")));
  const store = ({ collection }) =>
    data.collectionsByName.has(collection) &&
    link(collectionAddress(collection), quoted(data.storeOf(collection)));
  return [
    {
      label: "Watch",
      kind: "wide",
      sort: "url",
      by: (watch) => watch.url,
      cell: (watch) => [
        el(
          "div",
          { class: "title" },
          watch.id ? link(offerAddress(watch), quoted(watch.title)) : outside(watch),
        ),
        small(joined(watch.id ? outside(watch) : store(watch), detailsOf(watch))),
        watch.error && el("small", { class: STATUSES[watch.status][0] }, quoted(watch.error)),
      ],
    },
    {
      label: "Status",
      sort: "status",
      by: (watch) => watch.status,
      cell: (watch) => badge(...STATUSES[watch.status]),
    },
    {
      label: "Last read",
      kind: "unbroken muted labelled",
      sort: "time",
      by: (watch) => watch.last_success,
      cell: ({ last_success: time }) => time !== null && el("span", { title: day(time) }, ago(time)),
    },
    trendColumn((watch) => watch.id && watch),
    { label: "Found", kind: "number main", cell: offers },
  ];
}

function pageList(pages, most) {
  const item = (page) =>
    el("li", {}, el("code", {}, page.page), page.cause && [": ", quoted(page.cause)], " ", explainPage(page));
  return (
    pages.length > 0 &&
    el(
      "ul",
      {},
      pages.slice(0, most).map(item),
      pages.length > most && el("li", {}, `and ${number(pages.length - most)} more`),
    )
  );
}

function problems(collection, pagesShown) {
  return collection.problems.map(({ level, text, pages }) =>
    div(`problem ${level}`, quoted(text), pageList(pages, pagesShown)),
  );
}

const nameOf = ({ name, store }) => (name === store ? null : quoted(name));
const lastGood = ({ last_good: time }) => (time === null ? "Never read" : `Prices from ${day(time)}`);

function problemCard(collection) {
  const title = el("h3", {}, link(collectionAddress(collection.name), quoted(collection.store)));
  return panel(
    div(
      "spread",
      el("div", {}, title, small(joined(nameOf(collection), lastGood(collection)))),
      badge(collection.level, LEVELS[collection.level]),
    ),
    problems(collection, PAGES_SHOWN),
  );
}

const COLLECTION_COLUMNS = [
  {
    label: "Store",
    kind: "wide",
    cell: (one) => [
      el("a", { href: collectionAddress(one.name), class: "title" }, quoted(one.store)),
      small(nameOf(one)),
    ],
  },
  { label: "Status", cell: ({ level }) => badge(level, LEVELS[level]) },
  {
    label: "Prices from",
    kind: "unbroken muted labelled",
    cell: ({ last_good: time }) => time !== null && day(time),
  },
  { label: "Pages", kind: "number labelled", cell: ({ pages }) => number(pages) },
  { label: "Offers", kind: "number main labelled", cell: ({ offers }) => number(offers) },
];

export const health = {
  tab: "Health",
  count: () => data.health.count,
  draw() {
    const troubled = data.collections.filter((collection) => collection.problems.length > 0);
    return [
      heading("Health", "Whether each address and store still gives prices that can be trusted"),
      notice(data.health.level, el("b", {}, `${data.health.headline}.`)),
      data.watches.length > 0 &&
        section(
          "Watches",
          null,
          live(() => pagedTable(watchColumns(), data.watches)),
        ),
      troubled.length > 0 && section("Problems", null, div("stack", troubled.map(problemCard))),
      data.collections.length > 0 && section("Stores", null, table(COLLECTION_COLUMNS, data.collections)),
    ];
  },
};

function medianChart({ currency, sign, points }) {
  const line = dailyLine(points, "", colour(0), { currency, sign });
  return panel(
    el("h3", {}, "Median price each day"),
    small(quoted(currency ?? sign ?? "")),
    sized((width) => historyChart([line], "", width, "Median price each day")),
  );
}

function priceCharts({ name }) {
  const priced = data.catalogue.offers.filter((offer) => offer.collection === name && offer.price !== null);
  const markets = [...groupBy(priced, (offer) => comparable(offer).market).values()];
  const histograms = markets.map((offers) =>
    panel(el("h3", {}, "Offers at each price"), priceSummary(offers)),
  );
  return (
    markets.length > 0 &&
    section(
      "Prices",
      null,
      div("cards wide", histograms, data.catalogue.medians.filter((row) => row.collection === name).map(medianChart)),
    )
  );
}

function measures({ measures: groups }) {
  const entry = ([name, value, isShare]) => [plainName(name), isShare ? share(value) : number(value)];
  const cards = Object.entries(groups).map(([title, entries]) =>
    panel(el("h3", {}, title), facts(entries.map(entry))),
  );
  return cards.length > 0 && section("Measures", null, div("cards", cards));
}

export const collection = {
  under: "health",
  draw() {
    const one = data.collectionsByName.get(param("name"));
    if (!one)
      return [
        heading("No such store"),
        empty("The database has no such collection", link(address("health"), "See all stores")),
      ];
    const offers = (params = {}) => address("offers", { store: one.store, ...params });
    return [
      heading(one.store, joined(nameOf(one), lastGood(one)), badge(one.level, LEVELS[one.level])),
      div(
        "tiles",
        tile({
          label: "Offers",
          value: number(one.offers),
          about: `on ${counted(one.pages, "page")}`,
          href: offers(),
        }),
        tile({
          label: "Without a price",
          value: number(one.unpriced),
          about: "and not sold out",
          href: one.unpriced > 0 && offers({ doubt: "no_price" }),
        }),
        tile({
          label: "Doubtful",
          value: number(one.unsure),
          about: `confidence under ${share(data.unsure_below)}`,
          href: one.unsure > 0 && offers({ doubt: "doubtful" }),
        }),
      ),
      one.problems.length > 0
        ? section("Problems", null, panel(problems(one, Infinity)))
        : note("Every check passed."),
      priceCharts(one),
      measures(one),
    ];
  },
};
