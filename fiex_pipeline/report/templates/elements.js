// Building blocks. Text from a page only ever becomes a text node, never markup.

const find = (selector) => document.querySelector(selector);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(2).filter((child) => child !== null && child !== false));
  return node;
}

const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const cell = (...children) => el("td", {}, ...children);
const numberCell = (...children) => el("td", { class: "number" }, ...children);
const small = (...children) => el("small", {}, ...children);
const badge = (kind, text) => el("span", { class: `badge ${kind}` }, text);

const whole = new Intl.NumberFormat("en").format;
const amount = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 3 }).format;
const money = (price, currency) => (price === null ? "–" : `${currency} ${amount(price)}`.trim());
const day = (time) => new Date(time).toISOString().slice(0, 10);
const period = ({ from, to }) => (day(from) === day(to) ? day(from) : `${day(from)} to ${day(to)}`);
const DAY = 24 * 60 * 60 * 1000;
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const someOf = (count, all, noun) => (count === all ? "" : `${whole(count)} of `) + counted(all, noun);
// 100% means all, not nearly all.
const percent = (share) => `${Math.min(Math.round(100 * share), share < 1 ? 99 : 100)}%`;

function meter(share, { text = percent, low = false } = {}) {
  if (share === undefined) return "–";
  const bar = el("i", {}, el("i", { style: `width: ${100 * share}%` }));
  return el("span", { class: low ? "meter low" : "meter" }, bar, text(share));
}

function linked(url, ...children) {
  if (!/^https?:\/\//i.test(url ?? "")) return el("span", { dir: "auto" }, ...children);
  return el("a", { href: url, target: "_blank", rel: "noreferrer", dir: "auto" }, ...children);
}

const collectionLink = (name) => el("button", { class: "link", "data-collection": name }, name);

function button(attributes, onclick, ...children) {
  return Object.assign(el("button", attributes, ...children), { onclick });
}

function command(text) {
  const code = el("code", {}, text);
  const copy = button({ class: "link", "aria-label": `Copy ${text}` }, async () => {
    getSelection().selectAllChildren(code); // for a browser that keeps its clipboard to itself
    await navigator.clipboard?.writeText(text).then(() => (copy.textContent = "Copied"), () => {});
  }, "Copy");
  return el("div", { class: "command" }, code, copy);
}

// Draws the first few items and the rest on request, so that a list of any length opens at once.
// `groupOf` names the heading that an item stands under.
function showList(panel, items, draw, firstCount, groupOf = null) {
  const body = panel.querySelector("tbody, .cards");
  const more = panel.querySelector(".more");
  let shown = 0;
  let group = null;
  const extend = (count) => {
    const drawn = items.slice(shown, shown + count).map((item) => {
      if (groupOf && group !== groupOf(item)) {
        group = groupOf(item);
        body.append(el("tr", { class: "group" }, el("th", { colspan: 4 }, group)));
      }
      return body.appendChild(draw(item));
    });
    shown += drawn.length;
    more.hidden = shown === items.length;
    more.textContent = `Show more (${whole(items.length - shown)} left)`;
    return drawn;
  };
  more.onclick = () => fill(extend(4 * firstCount)[0], { tabindex: -1 }, []).focus();
  panel.hidden = items.length === 0;
  body.replaceChildren();
  extend(firstCount);
}

const compare = (a, b) => (a < b ? -1 : Number(a > b));
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

// Prices may be compared only within one market. Two stores' "$" may be two currencies.
const marketOf = (currency, sign, collection) => currency ?? `${sign || "No currency"} at ${collection}`;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
