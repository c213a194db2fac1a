// The frame around every view: the tabs, the view's place and the switch for pictures.

import { data } from "data";
import { el, empty, link, replace } from "dom";
import { address, keepingFocus, redraw, route, startRouter } from "router";

export const isApp = document.body.dataset.form === "app";

// Pictures come from the stores' hosts, so none is asked for until the user says so.
const PICTURES_KEY = `fiex pictures ${location.pathname}`;
export let showsPictures = remembered((storage) => storage.getItem(PICTURES_KEY)) === "true";

function remembered(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // a browser may keep storage from a file, and then the choice lasts until a reload
  }
}

function pictureSwitch() {
  function onchange({ target }) {
    showsPictures = target.checked;
    remembered((storage) => storage.setItem(PICTURES_KEY, showsPictures));
    redraw();
  }
  const box = el("input", { type: "checkbox", id: "pictures", checked: showsPictures, onchange });
  return el("label", {}, box, "Show pictures, which load from the stores");
}

function tab([name, view], current) {
  const count = view.count?.();
  const attributes = { href: address(name), id: `tab-${name}`, "aria-current": name === current && "page" };
  return el(
    "a",
    attributes,
    view.tab,
    count > 0 && el("span", { class: "count" }, count > 99 ? "99+" : count),
  );
}

const notFound = { draw: () => empty("There is no such view", link(address(""), "Go to the overview")) };

let views = {};
const currentView = () => (Object.hasOwn(views, route.name) ? views[route.name] : notFound);

export function drawTabs() {
  const tabs = Object.entries(views).filter(([, view]) => view.tab && (view.isShown?.() ?? true));
  keepingFocus(() =>
    replace(
      document.querySelector("nav"),
      tabs.map((entry) => tab(entry, currentView().under ?? route.name)),
    ),
  );
}

// The views are by the first part of their address. Each has `draw()`. It may have a `tab` with a `count()` and
// an `isShown()`, or else the name of the tab that it lies `under`.
export function start(allViews) {
  views = allViews;
  const main = document.querySelector("main");
  document.querySelector(".skip").onclick = () => document.querySelector("h1")?.focus();
  replace(document.querySelector("footer"), el("span", {}, data.database), pictureSwitch());
  startRouter(() => {
    drawTabs();
    replace(main, currentView().draw());
    document.title = `${main.querySelector("h1")?.textContent ?? ""} – FIEX`;
  });
}
