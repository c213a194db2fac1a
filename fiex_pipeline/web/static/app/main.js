// The app: the report's views, and those that act.

import { startActivity } from "app/activity";
import { add } from "app/add";
import { onStatus, poll, status } from "app/api";
import { page } from "app/correct";
import { review } from "app/review";
import { watches } from "app/watches";
import { data } from "data";
import { el, empty, notice, replace } from "dom";
import { redraw, route } from "router";
import { drawTabs, start } from "shell";
import { VIEWS } from "views/all";

const { health, ...others } = VIEWS;
const isNew = () => data.collections.length + data.watches.length === 0;
const overview = { ...VIEWS[""], draw: () => (isNew() ? add : VIEWS[""]).draw() };
const loading = () => empty("Loading the offers", el("progress", { "aria-label": "Loading" }));
const whenWhole = ([name, view]) => [name, { ...view, draw: () => (data.isWhole ? view.draw() : loading()) }];
const views = {
  ...Object.fromEntries(Object.entries({ ...others, watches, review, page }).map(whenWhole)),
  ...{ "": overview, "my-prices": others["my-prices"], watches, health, add },
};

await poll();
if (data) {
  start(views);
  startActivity();
  onStatus((hasChanged) => {
    // New results never take away what the user is in the middle of.
    const isLoading = document.querySelector("main .empty progress");
    const isAtWork = !isLoading && (views[route.name]?.holdsWork || (route.name === "" && isNew()));
    if (hasChanged) (isAtWork ? drawTabs : redraw)();
  });
} else {
  replace(document.querySelector("main"), notice("fail", status.problems));
}
