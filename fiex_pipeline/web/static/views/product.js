// A product's page, and one offer's: the stores side by side, the variants, the chart and the lowest price ever.

import { colour, historyChart } from "charts";
import { data, historyOf } from "data";
import {
  badge,
  div,
  el,
  empty,
  facts,
  heading,
  isWebAddress,
  joined,
  link,
  note,
  panel,
  quoted,
  section,
  sized,
  small,
  storeLink,
  tile,
} from "dom";
import { counted, day, money, period, share, specName, specValue } from "format";
import { groupBy, leastBy } from "lists";
import {
  bestFor,
  bestOfEachStore,
  collectionAddress,
  comparable,
  explainPage,
  offerAddress,
  oldDate,
  picture,
  priceCell,
  productAddress,
  productName,
  saving,
  stockBadges,
  TOO_LOW,
  whyNotCompared,
} from "offers";
import { address, live, route } from "router";
import { pagedTable, table } from "table";

const PRICES_A_PAGE = 8;

function remark(offer) {
  const [why, best] = [whyNotCompared(offer), bestFor(offer)];
  if (why) return badge("plain", why);
  const extra = comparable(offer).price - comparable(best.offer).price;
  if (extra > 0) return badge("plain", `+${money(extra, comparable(offer))}`);
  return best.stores > 1 && badge("ok", offer === best.offer ? "Cheapest" : "As cheap");
}

const shipping = (offer) =>
  offer.shipping === null ? null : offer.shipping === 0 ? "Free" : money(offer.shipping, offer);
const rating = ({ rating: stars, reviews }) =>
  stars && `${stars} of 5${reviews ? `, ${counted(reviews, "review")}` : ""}`;

function storeCard(offer, others) {
  const best = bestFor(offer);
  const tone = whyNotCompared(offer)
    ? "uncompared"
    : offer === best.offer && best.stores > 1
      ? "cheapest"
      : "";
  return div(
    `panel store ${tone}`,
    div("spread", el("h3", {}, quoted(offer.store)), remark(offer)),
    el("div", {}, priceCell(offer)),
    small(link(offerAddress(offer), quoted(offer.name))),
    small(
      joined(
        offer.seller && el("span", {}, "Sold by ", quoted(offer.seller)),
        shipping(offer) && `Shipping: ${shipping(offer)}`,
        rating(offer),
      ),
    ),
    others.length > 0 &&
      small(
        "Also here at ",
        joined(others.map((other) => link(offerAddress(other), money(other.price, other)))),
      ),
    isWebAddress(offer.url) && storeLink(offer.url, "Go to the store"),
  );
}

function storeCards(product) {
  const first = product.bests[0]?.offer ?? product.offers[0];
  const markets = groupBy(
    [first, ...product.offers.filter((offer) => offer !== first)],
    (offer) => comparable(offer.price === null ? first : offer).market,
  );
  const cards = [...markets.values()].flatMap((alike) =>
    bestOfEachStore(alike).map((offer) =>
      storeCard(
        offer,
        alike.filter((other) => other.store === offer.store && other !== offer),
      ),
    ),
  );
  return section("Stores", null, div("cards", cards));
}

// Variants have their product's title, in one collection.
function variants(offers) {
  const keyOf = (offer) => `${offer.collection}\n${offer.title}`;
  const keys = new Set(offers.filter((offer) => offer.variant).map(keyOf));
  const found =
    keys.size > 0 ? data.catalogue.offers.filter((offer) => offer.variant && keys.has(keyOf(offer))) : [];
  const name = (offer) =>
    offers.includes(offer)
      ? el("b", {}, quoted(offer.variant))
      : link(offerAddress(offer), quoted(offer.variant));
  const columns = [
    { label: "Variant", kind: "wide", cell: name },
    { label: "Store", cell: (offer) => quoted(offer.store) },
    { label: "Stock", cell: (offer) => div("badges", stockBadges(offer)) },
    { label: "Price", kind: "number main", cell: priceCell },
  ];
  return found.length > 1 && section("Variants", null, table(columns, found));
}

// A price that is probably misread is no record.
const isTrusted = ({ offer }) => whyNotCompared(offer) !== TOO_LOW;

function lowestTile(lines, market) {
  const known = lines.filter((line) => isTrusted(line) && line.lowest?.market === market);
  if (known.length === 0) return null;
  const { lowest, offer } = leastBy(known, (line) => line.lowest.price);
  return tile({
    label: "Lowest ever",
    value: `${lowest.shown ? "≈ " : ""}${money(lowest.price, lowest)}`,
    about: joined(quoted(offer.store), period(lowest)),
  });
}

const swatch = ({ style, offer }) => el("span", { class: "swatch", style }, quoted(offer.store));

function chart(lines, market) {
  const drawn = lines.filter((line) =>
    line.stretches.some((stretch) => stretch.price !== null && stretch.market === market),
  );
  const legend = div("legend", el("b", {}, market), drawn.map(swatch));
  return el(
    "figure",
    { class: "panel padded" },
    legend,
    sized((width) => historyChart(drawn, market, width)),
  );
}

function historyLines(offers) {
  return [...groupBy(offers, (offer) => offer.id).values()].map(([offer], at) => ({
    ...historyOf(offer),
    style: colour(at),
  }));
}

// At the rate of the day on which the price began, so that a moving rate draws no change.
function converted(stretch) {
  const rates = data.catalogue.rates.find(({ currency }) => currency === stretch?.currency);
  const [, worth] = rates?.points.findLast(([time]) => time <= stretch.from) ?? [];
  if (!worth || stretch.price === null) return stretch;
  const [price, currency] = [Math.round(100 * stretch.price * worth) / 100, rates.compared_currency];
  return { ...stretch, price, currency, market: currency, shown: stretch };
}

// Stores that show several currencies share one chart, where `compare_in` has their rates.
function inOneCurrency(lines) {
  const markets = new Set(lines.map((line) => line.lowest?.market).filter(Boolean));
  return markets.size < 2
    ? lines
    : lines.map((line) => ({
        ...line,
        stretches: line.stretches.map(converted),
        lowest: converted(line.lowest),
      }));
}

function history(lines) {
  const seen = lines.flatMap((line) => line.stretches.map((stretch) => ({ line, stretch })));
  seen.sort((a, b) => b.stretch.to - a.stretch.to);
  const markets = new Set(
    seen.filter(({ stretch }) => stretch.price !== null).map(({ stretch }) => stretch.market),
  );
  const notes = [
    markets.size === 0 && "No price has been seen.",
    lines.some((line) => line.isUnsure) &&
      "A latest price that is doubtful, or one of several at once, stands apart from its line.",
    lines.some((line) => line.stretches.some((stretch) => stretch.isBreak) && !line.isUnsure) &&
      "The line has a gap where prices cannot be compared, as after a correction. Those before it do not count as the lowest.",
    lines.some((line) => line.isCut) &&
      "The oldest prices are left out of the chart. The view price_history has them all.",
  ];
  const columns = [
    { label: "Store", kind: "wide", cell: ({ line }) => swatch(line) },
    { label: "Seen", kind: "unbroken", cell: ({ stretch }) => period(stretch) },
    {
      label: "Price",
      kind: "number main",
      cell: ({ stretch }) => [
        el("b", {}, money((stretch.shown ?? stretch).price, stretch.shown ?? stretch)),
        stretch.shown && small(`≈ ${money(stretch.price, stretch)}`),
        stretch.isSoldOut && small("sold out"),
      ],
    },
  ];
  const charts = [...markets].map((market) => chart(lines, market));
  return section(
    "Price history",
    null,
    charts,
    notes.filter(Boolean).map((text) => note(text)),
    live(() => pagedTable(columns, seen, PRICES_A_PAGE)),
  );
}

// Those that some offer gives, and none gives otherwise.
function specs(offers) {
  const agreed = [
    ...groupBy(new Set(offers.flatMap((offer) => offer.specs)), (spec) => spec.name).values(),
  ].filter((its) => its.length === 1);
  return agreed.map(([{ name, value }]) => [specName(name), specValue(name, value)]);
}

const missing = (noun) => [
  heading(`No such ${noun}`),
  empty(`This ${noun} is no longer listed`, link(address("products"), "See all products")),
];
const withPicture = (offers, top) =>
  div("named large", picture(offers.find((offer) => offer.image)?.image), top);

function productPage(product) {
  const same = product.offers.filter((offer) => offer.is_same);
  const former = data.catalogue.formerOffers.get(product) ?? [];
  const lines = inOneCurrency(historyLines([...bestOfEachStore(same), ...same, ...former]));
  const [best] = product.bests;
  const shown = best?.offer ?? same[0];
  const lowest = lines.find((line) => line.offer.id === shown.id)?.lowest ?? lines[0].lowest;
  const tiles = [
    best &&
      tile({
        label: "Best price",
        value: money(shown.price, shown),
        about: [quoted(shown.store), oldDate(shown)],
        tone: "ok",
      }),
    lowestTile(lines, lowest?.market),
    saving(best) > 0 &&
      tile({
        label: "Save up to",
        value: money(saving(best), shown),
        about: `among ${counted(best.stores, "store")}`,
      }),
  ];
  const agreed = specs(same);
  return [
    withPicture(same, heading(productName(product), counted(product.stores, "store"))),
    div("tiles", tiles),
    storeCards(product),
    variants(same),
    history(lines),
    agreed.length > 0 && section("Specs", null, panel(facts(agreed))),
  ];
}

function details(offer) {
  const price = (value) => (value === null ? null : money(value, offer));
  const entries = [
    ...specs([offer]),
    ["Category", offer.category?.join(" › ") || null],
    ["Seller", offer.seller],
    ["Shipping", shipping(offer)],
    ["Rating", rating(offer)],
    ["Member price", price(offer.member_price)],
    [`Price per ${offer.unit}`, price(offer.unit_price)],
    ["Barcode", offer.gtin],
    ["Page", offer.page.page],
    ["Seen on", day(offer.page.time)],
    ["Confidence", share(offer.confidence)],
  ];
  const explain = explainPage(offer.page, offer.position);
  return section(
    "Details",
    null,
    panel(facts(entries), explain && div("aside", el("b", {}, "Wrong price or title?"), explain)),
  );
}

// An offer that has gone is known only from its changes.
function offerPage(offer) {
  const isCurrent = "page_number" in offer;
  const lines = historyLines([offer]);
  const { product } = offer;
  const about = joined(
    link(collectionAddress(offer.collection), quoted(offer.store)),
    isWebAddress(offer.url) && storeLink(offer.url, "Go to the store"),
  );
  const now = isCurrent
    ? { value: money(offer.price, offer), about: [div("badges", stockBadges(offer)), oldDate(offer)] }
    : { value: "Gone", about: "The store no longer lists it" };
  const compare =
    product?.offers.length > 1 &&
    tile({
      label: offer.is_same ? "Also sold by" : "Possibly also sold by",
      value: counted(
        new Set(product.offers.map((other) => other.store).filter((store) => store !== offer.store)).size,
        "other store",
      ),
      about: "Compare them",
      href: productAddress(product),
    });
  return [
    withPicture([offer], heading(offer.name, about)),
    div("tiles", tile({ label: "Price", ...now }), lowestTile(lines, lines[0].lowest?.market), compare),
    isCurrent && variants([offer]),
    history(lines),
    isCurrent && details(offer),
  ];
}

const withId = (rows) => rows.find((row) => row.id === route.id);

export const product = {
  under: "products",
  draw() {
    const found = withId(data.catalogue.products);
    return !found
      ? missing("product")
      : found.offers.length === 1
        ? offerPage(found.offers[0])
        : productPage(found);
  },
};

export const offer = {
  under: "products",
  draw() {
    const found = withId(data.catalogue.offers) ?? withId(data.changes);
    return found ? offerPage(found) : missing("offer");
  },
};
