// How a page was read: its text, with each offer's title and price marked beside their rivals.
// Only the page's text is here, so none of its markup or scripts can run.

import { command, div, el, facts, heading, note, panel, quoted, section, small } from "dom";
import { money, share } from "format";

const GAPS = [() => null, () => " ", () => el("br")];

function pageText(pieces) {
  const drawn = pieces.map(([node, text, gap, classes], at) => [
    at > 0 && GAPS[gap](),
    el("span", { class: classes || null, "data-node": node }, text),
  ]);
  return el("div", { class: "page-text", dir: "auto", tabindex: 0 }, drawn);
}

function rivals(name, list) {
  const row = ({ text, probability, why, node }) =>
    el(
      "li",
      {},
      el("b", {}, share(probability)),
      el("div", {}, el("bdi", { "data-node": node, "data-field": name.toLowerCase() }, text), small(why)),
    );
  return list.length > 0 && [el("h4", {}, name), el("ul", { class: "rivals" }, list.map(row))];
}

function offerBlock({ pieces, offer }) {
  const title = el(
    "h3",
    {},
    `${offer.position}. `,
    quoted(offer.title),
    offer.variant && small(quoted(offer.variant)),
  );
  const about = el(
    "p",
    {},
    el("b", { class: "price" }, offer.price === null ? "No price" : money(offer.price, offer)),
    ` · confidence ${share(offer.confidence)}`,
  );
  const why = el(
    "details",
    { open: offer.is_alone },
    el("summary", {}, "Why"),
    rivals("Title", offer.titles),
    rivals("Price", offer.prices),
  );
  return el(
    "article",
    { class: "panel padded reading", id: `offer-${offer.position}`, "data-offer": offer.position },
    pieces.length > 0 ? pageText(pieces) : note("It is in the page's data, and not in its text."),
    el("div", {}, title, about, why),
  );
}

export function pageBlocks({ blocks }) {
  const legend = div(
    "legend",
    ...[
      ["is-title", "title"],
      ["is-price", "price"],
      ["is-rival", "rival"],
      ["is-hidden", "hidden"],
    ].map(([mark, text]) => el("span", { class: mark }, text)),
  );
  return section(
    "The page's text",
    legend,
    div(
      "stack",
      blocks.map((block) => (block.offer ? offerBlock(block) : div("rest", pageText(block.pieces)))),
    ),
  );
}

export function pageSummary({ summary, decisions }) {
  const why = Object.entries(decisions).map(([name, list]) => rivals(name, list));
  return panel(facts(summary), why.some(Boolean) && el("details", {}, el("summary", {}, "Why"), why));
}

export function explanation(account) {
  const lines = account.suggestions.map(({ line, examples }) => [
    command(line),
    small("It chooses ", quoted(examples)),
  ]);
  return [
    heading("How this page was read", quoted(account.name)),
    pageSummary(account),
    pageBlocks(account),
    lines.length > 0 &&
      section(
        "To choose a rival",
        null,
        panel(note("Put its line in ", el("code", {}, account.settings_file)), lines),
      ),
  ];
}
