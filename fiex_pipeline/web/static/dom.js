// Building blocks. Text from a page only ever becomes a text node, never markup.

// A function is an event handler. An attribute or a child that is null, undefined or false is left out.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (isGiven(value)) node.setAttribute(name, value === true ? "" : value);
  }
  return replace(node, children);
}

const isGiven = (value) => value !== null && value !== undefined && value !== false;

export function replace(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (isGiven(child)) node.append(child);
  return node;
}

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const div = (classes, ...children) => el("div", { class: classes }, children);
export const small = (...children) => el("small", {}, children);
export const note = (...children) => el("p", { class: "note" }, children);
export const badge = (tone, text) => el("span", { class: `badge ${tone}` }, text);
export const link = (href, ...children) => el("a", { href }, children);
export const button = (attributes, ...children) =>
  el("button", { type: "button", class: "button", ...attributes }, children);

// A store's own words may run right to left, and must not reorder what stands beside them.
export const quoted = (text) => el("bdi", {}, text);

export const joined = (...parts) =>
  parts
    .flat()
    .filter(Boolean)
    .flatMap((part, at) => (at ? [" · ", part] : [part]));
export const isWebAddress = (url) => /^https?:\/\//i.test(url ?? "");

export function storeLink(url, ...children) {
  if (!isWebAddress(url)) return el("span", {}, children);
  return el("a", { href: url, class: "outside", target: "_blank", rel: "noreferrer" }, children);
}

export function heading(title, about, ...controls) {
  const text = el("div", {}, el("h1", { tabindex: -1 }, quoted(title)), about && note(about));
  return div("heading", text, div("controls", controls));
}

export function section(title, controls, ...children) {
  return el("section", {}, div("heading", el("h2", {}, title), div("controls", controls)), children);
}

export const panel = (...children) => div("panel padded", children);
export const empty = (title, ...children) => div("panel empty", el("h3", {}, title), children);
export const notice = (tone, ...children) =>
  el("div", { class: `notice ${tone}`, role: tone === "fail" ? "alert" : null }, el("div", {}, children));

export function tile({ label, value, about, tone = "", ...attributes }) {
  const parts = [el("span", {}, label), el("b", {}, value), about && small(about)];
  return el(
    attributes.href ? "a" : attributes.onclick ? "button" : "div",
    { class: `panel tile ${tone}`, ...attributes },
    parts,
  );
}

export function facts(entries) {
  const known = entries.filter(([, value]) => isGiven(value));
  return el(
    "dl",
    {},
    known.map(([name, value]) => [el("dt", {}, name), el("dd", {}, quoted(value))]),
  );
}

export function command(text) {
  const code = el("code", {}, text);
  async function onclick({ target }) {
    getSelection().selectAllChildren(code); // for a browser that refuses the clipboard
    await navigator.clipboard?.writeText(text).then(
      () => replace(target, "Copied"),
      () => {},
    );
  }
  return div("command", code, button({ class: "link", "aria-label": `Copy ${text}`, onclick }, "Copy"));
}

// Draws at the element's real width, so that a chart's text is legible on a phone.
export function sized(draw) {
  const holder = div("sized");
  let drawnWidth = 0;
  new ResizeObserver(() => {
    const width = holder.clientWidth;
    if (width && width !== drawnWidth) requestAnimationFrame(() => replace(holder, draw(width)));
    drawnWidth = width;
  }).observe(holder);
  return holder;
}
