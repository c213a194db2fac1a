// My prices: the user's catalogue beside the stores' offers, and the price index.

import { colour, dailyLine, historyChart } from "charts";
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
  sized,
  small,
  storeLink,
  tile,
} from "dom";
import { counted, day, money, number, plainName } from "format";
import { offerAddress, titleCell, trendColumn } from "offers";
import { address, choice, live, param, setParams, textFilter } from "router";
import { fold, search } from "search";
import { isApp } from "shell";
import { pagedTable, table } from "table";

const UNDERCUTS_SHOWN = 5;
const GROUPS = {
  undercut: { label: "Undercut", tone: "fail", has: (product) => product.rank > 1 },
  cheapest: {
    label: "I am the cheapest",
    tone: "ok",
    has: (product) => product.rank === 1 && product.rivals > 0,
  },
  alone: { label: "No rival found", tone: "plain", has: (product) => product.rivals === 0 },
  review: { label: "With matches to review", tone: "warn", has: (product) => product.to_review > 0 },
};

// `gap_percent` says how far the rival is below my price.
function gap({ gap_percent: percent }) {
  if (!percent) return percent === 0 && badge("plain", "Same price");
  return badge(
    percent > 0 ? "fail" : "ok",
    `${Math.abs(percent).toFixed(1)}% ${percent > 0 ? "below" : "above"}`,
  );
}

const since = ({ undercut_since: time }) => time !== null && `since ${day(time)}`;
const myPrice = (product, price = product.my_price) =>
  money(price, { currency: product.currency, sign: product.currency });

const COLUMNS = [
  {
    label: "My product",
    kind: "wide",
    sort: "title",
    by: (product) => product.title.toLowerCase(),
    cell: (product) =>
      titleCell(address("my-product", { sku: product.sku }), product.title, [
        quoted(product.sku),
        product.to_review > 0 && `${product.to_review} to review`,
      ]),
  },
  {
    label: "Rank",
    kind: "number labelled",
    sort: "rank",
    by: (product) => (product.rivals ? product.rank : null),
    cell: ({ rank, rivals }) => rank !== null && rivals > 0 && `${rank} of ${rivals + 1}`,
  },
  {
    label: "My price",
    kind: "number main",
    sort: "price",
    by: (product) => product.my_price,
    cell: (product) => el("b", { class: "price" }, myPrice(product)),
  },
  {
    label: "Cheapest rival",
    kind: "number labelled",
    sort: "rival",
    by: (product) => product.best_price,
    cell: (product) =>
      product.best_store !== null && [
        myPrice(product, product.best_price),
        small(storeLink(product.best_url, quoted(product.best_store))),
      ],
  },
  {
    label: "Gap",
    kind: "number",
    sort: "gap",
    largestFirst: true,
    by: (product) => product.gap_percent,
    cell: (product) => product.gap_percent !== null && [gap(product), small(since(product))],
  },
];

export function undercuts() {
  if (!data.my_catalogue) return null;
  const found = data.my_products.filter(GROUPS.undercut.has);
  const all =
    found.length > 0 && link(address("my-prices", { show: "undercut" }), `See all ${number(found.length)}`);
  const none = notice(
    "ok",
    `No store is below your price for any of ${counted(data.my_products.length, "product")}.`,
  );
  return section(
    "Who undercuts me",
    all,
    found.length > 0 ? table(COLUMNS, found.slice(0, UNDERCUTS_SHOWN)) : none,
  );
}

function products() {
  const found = search(
    param("q"),
    data.my_products,
    (product) => fold(`${product.title} ${product.sku}`),
    (product) => product.my_price,
  );
  const tiles = Object.entries(GROUPS).map(([name, { label, tone, has }]) => {
    const [count, isChosen] = [found.filter(has).length, param("show") === name];
    const onclick = () => setParams({ show: isChosen ? "" : name });
    return tile({
      label,
      value: number(count),
      tone: count > 0 ? tone : "none",
      id: `show-${name}`,
      "aria-pressed": String(isChosen),
      onclick,
    });
  });
  const shown = Object.hasOwn(GROUPS, param("show")) ? found.filter(GROUPS[param("show")].has) : found;
  return [div("tiles", tiles), shown.length > 0 ? pagedTable(COLUMNS, shown, 15) : empty("No product here")];
}

function indexChart() {
  const stores = [...new Set(data.price_index.map((row) => row.store))];
  const rows = data.price_index.filter((row) => (row.brand ?? "") === param("brand"));
  if (rows.length === 0) return empty("No index for this brand");
  const lines = rows.map((row) => ({ ...dailyLine(row.points, "", colour(stores.indexOf(row.store))), row }));
  const legend = lines.map(({ style, row }) =>
    el(
      "span",
      { class: "swatch", style },
      quoted(row.store),
      " ",
      el("b", {}, row.points.at(-1)[1].toFixed(1)),
    ),
  );
  return el(
    "figure",
    { class: "panel padded" },
    div("legend", legend),
    sized((width) => historyChart(lines, "", width, "Price index of each store")),
  );
}

function priceIndex() {
  const brands = [...new Set(data.price_index.map((row) => row.brand))].filter(Boolean).sort();
  const control =
    brands.length > 1 &&
    choice("brand", "Brand", [["", "All brands"], ...brands.map((brand) => [brand, brand])]);
  const meaning = note(
    "At 100 a store's prices equal yours, and at 95 they are 5% lower. Products that come and go do not move it.",
  );
  return data.price_index.length > 0 && section("Price index", control, live(indexChart), meaning);
}

const reviewHint = (count) =>
  count > 0 &&
  notice(
    "warn",
    `${counted(count, "doubtful match is", "doubtful matches are")} not compared yet. `,
    isApp ? link(address("review"), "Review them") : "The command fiex review lists them.",
  );

export const myPrices = {
  tab: "My prices",
  isShown: () => data.my_catalogue !== null,
  draw() {
    if (!data.my_catalogue)
      return [
        heading("My prices"),
        empty(
          "There is no catalogue",
          note("Name your price list in fiex.yaml, as in: catalogue: mine.xlsx"),
        ),
      ];
    const { source, warnings } = data.my_catalogue;
    return [
      heading(
        "My prices",
        [`${counted(data.my_products.length, "product")} from `, quoted(source)],
        textFilter("q", "Search my products", { type: "search" }),
      ),
      warnings && notice("warn", quoted(warnings)),
      reviewHint(data.my_products.reduce((sum, product) => sum + product.to_review, 0)),
      live(products),
      priceIndex(),
    ];
  },
};

function rivalColumns(product) {
  return [
    {
      label: "Rival",
      kind: "wide",
      cell: (rival) => titleCell(offerAddress(rival), rival.title, [quoted(rival.store), since(rival)]),
    },
    {
      label: "Gap",
      cell: (rival) => (rival.left_out ? badge("plain", plainName(rival.left_out)) : gap(rival)),
    },
    trendColumn((rival) => rival),
    {
      label: "Price",
      kind: "number main",
      cell: (rival) => [
        el("b", { class: "price" }, money(rival.price, rival)),
        rival.currency !== product.currency &&
          rival.converted !== null &&
          small(`≈ ${myPrice(product, rival.converted)}`),
      ],
    },
  ];
}

export const myProduct = {
  under: "my-prices",
  draw() {
    const product = data.my_products.find((one) => one.sku === param("sku"));
    if (!product)
      return [
        heading("No such product"),
        empty("Your catalogue has no such SKU", link(address("my-prices"), "See my prices")),
      ];
    const rivals = data.my_rivals.filter((rival) => rival.sku === product.sku);
    const { rank, cost, best_price: best } = product;
    const tiles = [
      tile({
        label: "My price",
        value: myPrice(product),
        about: cost !== null && `cost ${myPrice(product, cost)}`,
      }),
      best !== null &&
        tile({
          label: "Cheapest rival",
          value: myPrice(product, best),
          about: joined(quoted(product.best_store), since(product)),
          tone: rank > 1 ? "fail" : "ok",
        }),
      best !== null &&
        rank !== null &&
        tile({ label: "Rank", value: `${rank} of ${product.rivals + 1}`, about: "1 is the cheapest" }),
    ];
    const list =
      rivals.length > 0 ? table(rivalColumns(product), rivals) : empty("No store is known to sell it");
    return [
      heading(product.title, quoted(product.sku)),
      div("tiles", tiles),
      reviewHint(product.to_review),
      section("Rivals", null, list),
    ];
  },
};
