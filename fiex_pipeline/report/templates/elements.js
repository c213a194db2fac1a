// Building blocks. Text from a page only ever becomes a text node, never markup.

const find = (selector) => document.querySelector(selector);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter((child) => child !== null && child !== false));
  return node;
}

const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const cell = (...children) => el("td", {}, ...children);
const numberCell = (...children) => el("td", { class: "number" }, ...children);
const badge = (kind, text) => el("span", { class: `badge ${kind}` }, text);

const whole = new Intl.NumberFormat("en").format;
const amount = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 3 }).format;
const money = (price, currency) => (price === null ? "–" : `${currency} ${amount(price)}`.trim());
const day = (time) => new Date(time).toISOString().slice(0, 10);
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
// 100% means all, not nearly all.
const percent = (share) => `${Math.min(Math.round(100 * share), share < 1 ? 99 : 100)}%`;

function meter(share, { text = percent, low = false } = {}) {
  if (share === undefined) return "–";
  const bar = el("i", {}, el("i", { style: `width: ${100 * share}%` }));
  return el("span", { class: low ? "meter low" : "meter" }, bar, text(share));
}

function linked(url, ...children) {
  if (!/^https?:\/\//i.test(url ?? "")) return el("span", {}, ...children);
  return el("a", { href: url, target: "_blank", rel: "noreferrer" }, ...children);
}

const collectionLink = (name) => el("button", { class: "link", "data-collection": name }, name);

// Draws the first few items and the rest on request, so that a list of any length opens at once.
function showList(panel, items, draw, firstCount) {
  const body = panel.querySelector("tbody, .cards");
  const more = panel.querySelector(".more");
  const extend = (count) => {
    const shown = body.children.length;
    body.append(...items.slice(shown, shown + count).map(draw));
    const left = items.length - body.children.length;
    more.hidden = left === 0;
    more.textContent = `Show more (${whole(left)} left)`;
  };
  more.onclick = () => extend(4 * firstCount);
  body.replaceChildren();
  extend(firstCount);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
