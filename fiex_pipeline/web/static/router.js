// Each view has an address such as #/products?store=North, which holds all that the user chose.

import { el, replace } from "dom";

export const route = { name: "", id: "", params: new URLSearchParams() };
let liveParts = [];
let drawView = null;

export function address(path, params = {}) {
  const query = new URLSearchParams(params).toString();
  return `#/${path}${query && `?${query}`}`;
}

export const param = (name) => route.params.get(name) ?? "";

// A part of a view that is drawn again when a parameter changes. Text fields stay outside, so typing goes on.
export function live(draw) {
  const holder = el("div", { class: "live" }, draw());
  liveParts.push(() => replace(holder, draw()));
  return holder;
}

export function keepingFocus(redraw) {
  const before = document.activeElement;
  redraw();
  const after = document.getElementById(before.id);
  if (!after || after === before) return;
  after.focus({ preventScroll: true });
  if (before.selectionEnd) after.setSelectionRange(before.selectionStart, before.selectionEnd);
}

// Each value is text, a list, or "" for none. Any change but a turn of the page goes back to the first page.
export function setParams(changes, { isTyping = false } = {}) {
  for (const [name, values] of Object.entries({ page: "", ...changes })) {
    route.params.delete(name);
    for (const value of [values].flat()) if (value !== "") route.params.append(name, value);
  }
  // A run of keystrokes is one step for the Back button.
  const method = isTyping && history.state?.isTyping ? "replaceState" : "pushState";
  history[method]({ isTyping }, "", address([route.name, route.id].filter(Boolean).join("/"), route.params));
  keepingFocus(() => liveParts.forEach((redraw) => redraw()));
}

export function redraw() {
  const [, name = "", id = "", query] = /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  Object.assign(route, { name, id, params: new URLSearchParams(query) });
  liveParts = [];
  keepingFocus(drawView);
}

export function startRouter(draw) {
  drawView = draw;
  addEventListener("popstate", ({ state }) => {
    redraw();
    document.querySelector("h1")?.focus({ preventScroll: true });
    if (state === null) {
      // A link was followed. After Back or Forward, the browser restores the scroll position itself.
      scrollTo(0, 0);
      history.replaceState({}, "");
    }
  });
  history.replaceState({}, "");
  redraw();
}

export function choice(name, label, options) {
  const onchange = ({ target }) => setParams({ [name]: target.value });
  const items = options.map(([value, text]) =>
    el("option", { value, selected: value === param(name) }, text),
  );
  return el("select", { id: `choose-${name}`, "aria-label": label, onchange }, items);
}

export function textFilter(name, label, attributes = {}) {
  const oninput = ({ target }) => setParams({ [name]: target.value }, { isTyping: true });
  return el("input", {
    id: `type-${name}`,
    "aria-label": label,
    placeholder: label,
    value: param(name),
    oninput,
    ...attributes,
  });
}
