// Filters with a list of values and a count for each. An offer must have one of the ticked values of every filter.

import { data } from "data";
import { button, el, quoted } from "dom";
import { number, plainName, specName, specValue } from "format";
import { compare, groupBy } from "lists";
import { route, setParams } from "router";

const VALUES_SHOWN = 8;
const MOST_VALUES = 200;
const NONE = [];
const opened = new Map(); // the filters that the user has opened or closed
const lengthened = new Set();

const one = (value) => (value === null ? NONE : [value]);
const stock = (offer) => (offer.in_stock === false ? "out" : "available");

const CATEGORY = {
  name: "category",
  label: "Category",
  values: (offer) => [offer.pack],
  show: (pack) => data.catalogue.packs[pack]?.label ?? plainName(pack),
};
const GENERAL = [
  { name: "store", label: "Store", values: (offer) => [offer.store] },
  {
    name: "stock",
    label: "Stock",
    values: (offer) => [stock(offer)],
    show: (value) => (value === "out" ? "Sold out" : "Available"),
  },
  { name: "currency", label: "Currency", values: (offer) => (offer.price === null ? NONE : [offer.market]) },
];
const RARER = [
  { name: "department", label: "Store's own category", values: (offer) => offer.category ?? NONE },
  { name: "condition", label: "Condition", values: (offer) => [offer.condition ?? "new"], show: plainName },
  {
    name: "doubt",
    label: "Needs a look",
    values: (offer) =>
      one(
        offer.confidence < data.unsure_below
          ? "doubtful"
          : offer.price === null && offer.in_stock !== false
            ? "no_price"
            : null,
      ),
    show: plainName,
    isUsefulAlone: true,
  },
].map((facet) => ({ ...facet, isClosed: true }));

function specFacet(name, isNumber) {
  const { specs } = data.catalogue;
  return {
    name: `spec.${name}`,
    label: specName(name),
    isNumber,
    isClosed: !isNumber && name !== "brand",
    values(offer) {
      const found = offer.spec_numbers.find((at) => specs[at].name === name);
      return found === undefined ? NONE : [String(specs[found].value)];
    },
    show: (value) => specValue(name, value),
  };
}

const ticked = (facet) => route.params.getAll(facet.name);

// A pack's specs are offered once its category is ticked, or when no other category is found.
function facetsFor(offers) {
  const { specs } = data.catalogue;
  const packs = new Set(
    route.params.has("category") ? route.params.getAll("category") : offers.map((offer) => offer.pack),
  );
  const names = new Set([
    "brand",
    ...(route.params.has("category") || packs.size === 1
      ? [...packs].flatMap((pack) => data.catalogue.packs[pack]?.specs ?? [])
      : []),
  ]);
  const byName = groupBy(specs, (spec) => spec.name);
  const wanted = [...byName].filter(([name]) => names.has(name) || route.params.has(`spec.${name}`));
  const own = wanted.map(([name, [{ value }]]) => specFacet(name, typeof value === "number"));
  own.sort((a, b) => b.isNumber - a.isNumber);
  return [
    CATEGORY,
    ...own.filter((facet) => !facet.isClosed),
    ...GENERAL,
    ...own.filter((facet) => facet.isClosed),
    ...RARER,
  ];
}

// A value's count is of the results that ticking it would give: each filter is counted under all the others.
export function applyFacets(offers, resultOf) {
  const facets = facetsFor(offers).map((facet) => ({ ...facet, ticked: ticked(facet), results: new Map() }));
  const active = facets.filter((facet) => facet.ticked.length > 0);
  const passed = [];
  for (const offer of offers) {
    const failed = active.filter(
      (facet) => !facet.values(offer).some((value) => facet.ticked.includes(value)),
    );
    if (failed.length === 0) passed.push(offer);
    for (const facet of failed.length === 0 ? facets : failed.length === 1 ? failed : NONE) {
      for (const value of facet.values(offer)) count(facet.results, value, resultOf(offer));
    }
  }
  return { offers: passed, facets };
}

// The offers of one result come one after another, so the last one counted is enough to count it once.
function count(results, value, result) {
  const tally = results.get(value);
  if (!tally) results.set(value, { count: 1, last: result });
  else if (tally.last !== result) Object.assign(tally, { count: tally.count + 1, last: result });
}

function option(facet, [value, count]) {
  const isTicked = facet.ticked.includes(value);
  const onchange = () =>
    setParams({
      [facet.name]: isTicked ? facet.ticked.filter((other) => other !== value) : [...facet.ticked, value],
    });
  const box = el("input", { type: "checkbox", id: `${facet.name}=${value}`, checked: isTicked, onchange });
  return el(
    "label",
    {},
    box,
    quoted(facet.show?.(value) ?? value),
    el("span", { class: "tally" }, number(count)),
  );
}

function options(facet) {
  const counts = [...new Set([...facet.ticked, ...facet.results.keys()])].map((value) => [
    value,
    facet.results.get(value)?.count ?? 0,
  ]);
  const isTicked = ([value]) => facet.ticked.includes(value);
  const byCount = (a, b) => b[1] - a[1] || compare(a[0], b[0]);
  const limit = Math.max(facet.ticked.length, lengthened.has(facet.name) ? MOST_VALUES : VALUES_SHOWN);
  const shown = counts.sort((a, b) => isTicked(b) - isTicked(a) || byCount(a, b)).slice(0, limit);
  const drawn = shown
    .sort(facet.isNumber ? (a, b) => a[0] - b[0] : byCount)
    .map((entry) => option(facet, entry));
  function onclick({ target }) {
    lengthened.add(facet.name);
    const holder = target.parentNode;
    holder.replaceWith(facetList(facet));
    document.getElementById(`${facet.name}=${shown.at(-1)[0]}`).focus();
  }
  return [
    drawn,
    counts.length > limit && limit < MOST_VALUES && button({ class: "link", onclick }, "Show more"),
  ];
}

export function facetList(facet) {
  if (facet.ticked.length === 0 && facet.results.size < (facet.isUsefulAlone ? 1 : 2)) return null;
  const isOpen = facet.ticked.length > 0 || (opened.get(facet.name) ?? !facet.isClosed);
  const summary = el(
    "summary",
    { onclick: ({ target }) => opened.set(facet.name, !target.parentNode.open) },
    facet.label,
  );
  return el("details", { class: "facet", open: isOpen }, summary, options(facet));
}

export function tickedChips(facets) {
  return facets.flatMap((facet) =>
    facet.ticked.map((value) => {
      const text = `${facet.label}: ${facet.show?.(value) ?? value}`;
      function onclick() {
        setParams({ [facet.name]: facet.ticked.filter((other) => other !== value) });
        document.querySelector("h1").focus({ preventScroll: true });
      }
      return button(
        { class: "chip", "aria-label": `Remove the filter ${text}`, onclick },
        quoted(text),
        " ×",
      );
    }),
  );
}
