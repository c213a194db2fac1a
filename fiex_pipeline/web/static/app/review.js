// Is this the same product? Two sides at a time, by keyboard.

import { act, ask, showErrorIn, status } from "app/api";
import { badge, button, div, el, empty, heading, link, note, quoted, replace, small, storeLink } from "dom";
import { money, number, share } from "format";
import { picture } from "offers";
import { address, param } from "router";
import { fold } from "search";

const WORDS = /(\d+(?:[.,]\d+)*|[\p{L}\p{M}]+)/u;
let onKey = null;
let saving = Promise.resolve();

addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (isPlain && document.getElementById("pair")) onKey(event.key.toLowerCase());
});

// The words that the other title lacks are marked.
function marked(title, other) {
  const theirs = new Set(fold(other).split(WORDS));
  return title
    .split(WORDS)
    .map((piece, at) => (at % 2 && !theirs.has(fold(piece)) ? el("mark", {}, piece) : piece));
}

function side({ source, title, price, currency, url, image }, other) {
  return div(
    "panel side",
    small(quoted(source)),
    div("named large", picture(image), el("h2", {}, quoted(marked(title, other.title)))),
    div(
      "spread",
      el("b", { class: "price" }, money(price, { currency })),
      url && storeLink(url, "Go to its page"),
    ),
  );
}

function sides(pair) {
  const { my_title: title, my_price: price, my_currency: currency, my_url: url, my_image: image } = pair;
  const mine = {
    source: pair.sku ? `My product ${pair.sku}` : pair.my_store,
    title,
    price,
    currency,
    url,
    image,
  };
  const theirs = {
    ...pair,
    source: pair.store,
    title: [pair.title, pair.variant].filter(Boolean).join(" – "),
  };
  return div("sides", side(mine, theirs), side(theirs, mine));
}

function queue(pairs, holder, errors) {
  const answers = new Map();
  let at = 0;
  const move = (step) => {
    at = Math.min(Math.max(0, at + step), pairs.length);
    show();
  };
  function answer(isSame) {
    if (at === pairs.length) return;
    const { id } = pairs[at];
    answers.set(id, isSame);
    // In turn, so that a changed answer is written last. One that is not saved comes up again.
    saving = saving
      .then(() => act("pairs/answer", { id, is_same: isSame }))
      .catch((error) => {
        answers.delete(id);
        at = pairs.findIndex((pair) => pair.id === id);
        showErrorIn(errors)(error);
        show();
      });
    replace(errors);
    move(1);
  }
  const keys = {
    y: () => answer(true),
    n: () => answer(false),
    arrowleft: () => move(-1),
    arrowright: () => move(1),
  };
  onKey = (key) => Object.hasOwn(keys, key) && keys[key]();
  const choice = (key, label, sign, more = {}) =>
    button({ id: `key-${key}`, onclick: keys[key], ...more }, label, el("kbd", {}, sign));

  function show() {
    const [pair, focused] = [pairs[at], document.activeElement.id];
    const back = choice("arrowleft", "Back", "←", { disabled: at === 0 });
    if (!pair) {
      const done = `${number(answers.size)} of ${number(pairs.length)} answered. The prices follow in a few seconds.`;
      return replace(holder, el("div", { id: "pair" }, empty("That was the last one", note(done), back)));
    }
    const given =
      answers.has(pair.id) && badge("info", `You said: ${answers.get(pair.id) ? "same" : "different"}`);
    const about = div(
      "found",
      el("b", {}, `${number(at + 1)} of ${number(pairs.length)}`),
      badge("plain", `${share(pair.probability)} likely`),
      pair.decides && badge("warn", "It would undercut you, or be your first rival"),
      given,
    );
    const buttons = div(
      "controls centred",
      back,
      choice("n", "Different", "N"),
      choice("y", "Same product", "Y", { class: "button primary" }),
      choice("arrowright", "Skip", "→"),
    );
    replace(
      holder,
      el(
        "div",
        { id: "pair" },
        about,
        sides(pair),
        pair.differs && note("What differs: ", quoted(pair.differs)),
        buttons,
      ),
    );
    document.getElementById(focused)?.focus();
  }
  show();
}

function draw() {
  const [holder, errors] = [el("div", { "aria-live": "polite" }), div()];
  const showsAll = param("all") !== "";
  ask("pairs").then((all) => {
    const pairs = all.filter((pair) => showsAll || pair.level === "possible");
    const more =
      all.length > pairs.length &&
      note(link(address("review", { all: 1 }), "Also review the sure and the unlikely candidates"));
    const inner = div();
    replace(holder, inner, more);
    if (pairs.length > 0) queue(pairs, inner, errors);
    else replace(inner, empty("Nothing to review", note("FIEX has no doubtful match.")));
  }, showErrorIn(errors));
  return div(
    "narrow",
    heading(
      "Review matches",
      "A doubtful match is left out of comparisons until you answer. Your answers are kept.",
    ),
    errors,
    holder,
  );
}

export const review = { tab: "Review", count: () => status.to_review, holdsWork: true, draw };
