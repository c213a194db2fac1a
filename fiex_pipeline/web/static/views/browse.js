// Products and offers: one set of filters over two tables.

import { histogram } from "charts";
import { data } from "data";
import { div, el, empty, heading, link, note, quoted, sized, small } from "dom";
import { applyFacets, facetList, tickedChips } from "facets";
import { counted, money, parseAmount, share, specValue } from "format";
import { groupBy, leastBy, median } from "lists";
import {
  bestFor,
  briefSpecs,
  comparable,
  inOrderOfPrice,
  offerAddress,
  priceCell,
  productAddress,
  productName,
  saving,
  stockBadges,
  titleCell,
  trendColumn,
} from "offers";
import { address, live, param, route, textFilter } from "router";
import { fold, search } from "search";
import { pagedTable } from "table";

const WIDE_SCREEN = matchMedia("(min-width: 900px)");

// The gap is wider than any that a search allows between a number and its unit.
const GAP = "   ";

function searchText(offer) {
  const specs = offer.specs.map((spec) => (spec.searchText ??= fold(specValue(spec.name, spec.value))));
  const own = [offer.name, offer.store, offer.pack, data.catalogue.packs[offer.pack].label, offer.gtin];
  return fold(own.join(GAP)) + GAP + specs.join(GAP);
}

function findOffers(offers) {
  const [least, most] = [parseAmount(param("min")), parseAmount(param("max"))];
  const priceOf = (offer) => comparable(offer).price;
  const found = search(param("q"), offers, (offer) => (offer.searchText ??= searchText(offer)), priceOf);
  if (least === null && most === null) return found;
  return found.filter(
    (offer) =>
      priceOf(offer) !== null && priceOf(offer) >= (least ?? 0) && priceOf(offer) <= (most ?? Infinity),
  );
}

const priceColumn = (label, offerOf, cell) => ({
  label,
  kind: "number main",
  sort: "price",
  cell,
  by: (row) => comparable(offerOf(row)).price,
  group: (row) => comparable(offerOf(row)).market,
});

const OFFER_COLUMNS = [
  {
    label: "Offer",
    kind: "wide",
    sort: "title",
    by: (offer) => offer.title.toLowerCase(),
    cell: (offer) => titleCell(offerAddress(offer), offer.name, briefSpecs(offer), offer.image),
  },
  {
    label: "Store",
    sort: "store",
    by: (offer) => offer.store.toLowerCase(),
    cell: (offer) => [quoted(offer.store), div("badges", stockBadges(offer))],
  },
  {
    label: "Confidence",
    kind: "number labelled",
    sort: "confidence",
    by: (offer) => offer.confidence,
    cell: (offer) => share(offer.confidence),
  },
  trendColumn((offer) => offer),
  priceColumn("Price", (offer) => offer, priceCell),
];

// A product's row shows the cheapest of its offers that pass the filters, in the currency that most stores ask.
function productRows(offers) {
  return [...groupBy(offers, (offer) => offer.product)].map(([product, its]) => {
    const bests = product.bests.filter((best) => its.includes(best.offer));
    const offer =
      its.length === 1 ? its[0] : (leastBy(bests, (best) => -best.stores)?.offer ?? inOrderOfPrice(its)[0]);
    return {
      product,
      offer,
      saving: product.stores > 1 && bestFor(offer)?.offer === offer ? saving(bestFor(offer)) : 0,
    };
  });
}

const PRODUCT_COLUMNS = [
  {
    label: "Product",
    kind: "wide",
    sort: "title",
    by: ({ product }) => productName(product).toLowerCase(),
    cell: ({ product, offer }) =>
      titleCell(productAddress(product), productName(product), briefSpecs(offer), offer.image),
  },
  {
    label: "Stores",
    kind: "number labelled",
    sort: "stores",
    largestFirst: true,
    by: ({ product }) => product.stores,
    cell: ({ product }) => String(product.stores),
  },
  {
    label: "Save up to",
    kind: "number labelled ok",
    sort: "saving",
    largestFirst: true,
    by: (row) => (row.saving > 0 ? row.saving / (row.saving + row.offer.price) : null),
    cell: (row) => row.saving > 0 && money(row.saving, row.offer),
  },
  trendColumn(({ offer }) => offer),
  priceColumn(
    "Best price",
    ({ offer }) => offer,
    ({ offer }) => [priceCell(offer), small(offer.in_stock === false && "sold out at ", quoted(offer.store))],
  ),
];

export function priceSummary(offers) {
  const prices = Float64Array.from(offers, (offer) => comparable(offer).price).sort();
  const format = (price) => money(price, comparable(offers[0]));
  return [
    sized((width) => histogram(prices, width)),
    small(`Median ${format(median(prices))}, from ${format(prices[0])} to ${format(prices.at(-1))}`),
  ];
}

// Prices in several currencies make no one chart.
function priceChart(offers) {
  const priced = offers.filter((offer) => offer.price !== null);
  const market = priced.length > 1 && comparable(priced[0]).market;
  return market && priced.every((offer) => comparable(offer).market === market) && priceSummary(priced);
}

function switcher() {
  const params = [...route.params].filter(([name]) => name !== "page" && name !== "sort");
  const side = (name, label) =>
    el("a", { href: address(name, params), "aria-current": name === route.name && "true" }, label);
  return div("segments", side("products", "Products"), side("offers", "Offers"));
}

function browse({ title, noun, offers, resultOf, rowsOf, columns }) {
  let found = null;
  // The live parts are drawn in the order that they were made, so the first one filters for all.
  const chart = live(() => {
    found = applyFacets(findOffers(offers), resultOf);
    return priceChart(found.offers);
  });
  const range = div(
    "range",
    textFilter("min", "Lowest price", { inputmode: "decimal", placeholder: "From" }),
    textFilter("max", "Highest price", { inputmode: "decimal", placeholder: "To" }),
  );
  const filters = el(
    "details",
    { class: "filters", open: WIDE_SCREEN.matches },
    el("summary", { class: "button" }, "Filters"),
    div("facet", el("h3", {}, "Price"), range, chart),
    live(() => found.facets.map(facetList)),
  );
  const results = live(() => {
    const rows = rowsOf(found.offers);
    const isFiltered = [...route.params.keys()].some((name) => name !== "page" && name !== "sort");
    return [
      div(
        "found",
        el("b", { id: "found", role: "status" }, counted(rows.length, noun)),
        tickedChips(found.facets),
        isFiltered && link(address(route.name), "Clear all"),
      ),
      rows.length > 0 ? pagedTable(columns, rows) : empty(`No ${noun} found`, note(whyNone(offers))),
    ];
  });
  const box = textFilter("q", "Search", {
    type: "search",
    placeholder: "Search, such as: 16 GB under 4,000",
  });
  return [heading(title, null, live(switcher)), div("browser", box, filters, results)];
}

function whyNone(offers) {
  if (offers.length > 0) return "Try fewer words or filters.";
  return data.offers > 0
    ? "The next run will match the offers into products."
    : "The database holds no offers yet.";
}

export const products = {
  tab: "Products",
  draw: () =>
    browse({
      title: "Products",
      noun: "product",
      columns: PRODUCT_COLUMNS,
      rowsOf: productRows,
      resultOf: (offer) => offer.product,
      offers: data.catalogue.products.flatMap((product) => product.offers).filter((offer) => offer.is_same),
    }),
};

export const offers = {
  under: "products",
  draw: () =>
    browse({
      title: "Offers",
      noun: "offer",
      columns: OFFER_COLUMNS,
      rowsOf: (found) => found,
      resultOf: (offer) => offer,
      offers: data.catalogue.offers,
    }),
};
