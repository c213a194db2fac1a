// Paste an address, see what FIEX finds there, and watch it.

import { act, send, sentence, showErrorIn } from "app/api";
import { badge, button, div, el, heading, note, notice, panel, quoted, replace, section, small } from "dom";
import { counted, money, number, parseAmount } from "format";
import { picture } from "offers";
import { address } from "router";
import { table } from "table";

const OFFERS_SHOWN = 6;
const RHYTHMS = [
  ["", "Every day"],
  ["1h", "Every hour"],
  ["6h", "Every 6 hours"],
  ["7d", "Every week"],
];

const field = (label, control, hint) =>
  div("field", el("label", {}, el("b", {}, label), control), hint && small(hint));
const tick = (attributes, ...label) =>
  el("label", { class: "tick" }, el("input", { type: "checkbox", ...attributes }), el("span", {}, label));

function form(onsubmit, ...children) {
  return el(
    "form",
    { onsubmit: (event) => (event.preventDefault(), onsubmit(new FormData(event.target))) },
    children,
  );
}

function found({ offers, page_type: type, has_more: hasMore, is_crawl: isCrawl, error, failed }) {
  if (offers.length === 0) {
    if (isCrawl && hasMore)
      return notice("warn", "The store's first pages have no offers. A full check may find some.");
    const advice =
      !failed && !isCrawl && " If this is a store's home page, tick the box above and look again.";
    return notice(
      failed ? "fail" : "warn",
      el("b", {}, "No offers were found. "),
      quoted(`${sentence(error ?? "")}.`),
      advice,
    );
  }
  const isProduct = type === "product" && !isCrawl;
  const what = isProduct
    ? `a product${offers.length > 1 ? ` with ${offers.length} variants` : ""}`
    : `${counted(offers.length, "offer")}${hasMore ? ", and more pages" : ""}`;
  const columns = [
    {
      label: "Offer",
      kind: "wide",
      cell: (offer) =>
        div(
          "named",
          picture(offer.image),
          el("div", {}, quoted(offer.title), small(offer.variant && quoted(offer.variant))),
        ),
    },
    {
      label: "Stock",
      cell: (offer) =>
        offer.in_stock !== null && (offer.in_stock ? badge("ok", "In stock") : badge("plain", "Sold out")),
    },
    {
      label: "Price",
      kind: "number main",
      cell: (offer) => el("b", { class: "price" }, money(offer.price, offer)),
    },
  ];
  const rest = offers.length - OFFERS_SHOWN;
  return section(
    `FIEX found ${what}`,
    null,
    table(columns, offers.slice(0, OFFERS_SHOWN)),
    rest > 0 && note(`and ${number(rest)} more`),
  );
}

function variantFields(names, isProduct) {
  const ticks =
    isProduct &&
    el(
      "fieldset",
      { class: "ticks" },
      el("legend", {}, "The target price is for"),
      names.map((name) => tick({ name: "variant", value: name, checked: true }, quoted(name))),
    );
  const onchange = ({ target }) => ticks && (ticks.hidden = ticks.disabled = target.value !== "all");
  const options = [
    el("option", { value: "all" }, "Every variant"),
    el("option", { value: "" }, "Only the one that the page shows"),
  ];
  return [
    field(
      "Variants",
      el("select", { name: "variants", onchange }, options),
      "“Every variant” holds for all of this store's watches.",
    ),
    ticks,
  ];
}

function settings(wanted, preview) {
  const { offers, has_recipient: hasRecipient } = preview;
  const isProduct = preview.page_type === "product" && !preview.is_crawl;
  const names = [...new Set(offers.map((offer) => offer.variant).filter(Boolean))];
  const currency = offers.map((offer) => offer.currency ?? offer.sign).find(Boolean);
  const errors = div();
  // "1.500" can be read in two ways, so the hint shows how it was.
  const echo = el("span", {}, "this");
  function echoTarget({ target: { value } }) {
    const priced = offers.find((offer) => offer.price !== null) ?? {};
    replace(echo, parseAmount(value) ? money(parseAmount(value), priced) : "this");
  }

  async function save(values) {
    const [typed, chosen] = [values.get("target").trim(), values.getAll("variant")];
    const target = typed ? parseAmount(typed) : null;
    if (typed && !target) throw new Error("the target price must be a number above 0, such as 499.90");
    if (target && isProduct && values.get("variants") && chosen.length === 0)
      throw new Error("tick the variants that the target price is for");
    await act("watch/add", {
      ...wanted,
      every: values.get("every") || null,
      variants: values.get("variants") || null,
      notify: values.get("notify").trim() || null,
      target: target && String(target),
      target_links: isProduct && offers.every((offer) => offer.url) ? offers.map((offer) => offer.url) : [],
      target_variants: chosen.length < names.length ? chosen : [],
    });
    location.hash = address("watches");
  }

  const fields = [
    field(
      "Check it",
      el(
        "select",
        { name: "every" },
        RHYTHMS.map(([value, text]) => el("option", { value }, text)),
      ),
    ),
    field(
      ["Target price", currency && [" in ", quoted(currency)]],
      el("input", { name: "target", inputmode: "decimal", placeholder: "Optional", oninput: echoTarget }),
      [`Alerts you when ${isProduct ? "it" : "any offer from this store"} falls to `, echo, " or less."],
    ),
    names.length > 1 && variantFields(names, isProduct),
    field(
      "Send alerts to",
      el("input", {
        name: "notify",
        autocomplete: "off",
        spellcheck: "false",
        placeholder: hasRecipient ? "The address that is already set" : "ntfy://my-topic",
      }),
      "An Apprise address. Without a target, it gets every fall and restock.",
    ),
  ];
  const submit = button(
    { type: "submit", class: "button primary" },
    offers.length > 0 ? "Save the watch" : "Watch it anyway",
  );
  const footer = div(
    "controls",
    submit,
    small("It goes into ", el("code", {}, `${preview.folder}/fiex.yaml`)),
  );
  return section(
    "Watch it",
    null,
    panel(form((values) => save(values).catch(showErrorIn(errors)), div("fields", fields), errors, footer)),
  );
}

function draw() {
  const result = el("div", { "aria-live": "polite" });
  let looks = 0;
  async function look(values) {
    const [wanted, number] = [{ url: values.get("url").trim(), crawl: values.has("crawl") }, ++looks];
    replace(result, notice("info", "Fetching the page…"));
    const preview = await send("watch/preview", wanted);
    if (number === looks) replace(result, found(preview), settings(wanted, preview));
  }
  const url = el("input", {
    name: "url",
    id: "url",
    required: true,
    inputmode: "url",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": "Address",
    placeholder: "https://shop.example/laptops",
  });
  const lookForm = form(
    (values) => look(values).catch(showErrorIn(result)),
    div("look", url, button({ type: "submit", class: "button primary" }, "Look")),
    tick({ name: "crawl" }, "Watch the whole store, from its home page or sitemap"),
  );
  requestAnimationFrame(() => url.focus());
  return div(
    "narrow",
    heading(
      "Watch a page",
      "Paste the address of a product, a listing or a feed. Nothing is saved until you say so.",
    ),
    panel(lookForm),
    result,
  );
}

export const add = { under: "watches", holdsWork: true, draw };
