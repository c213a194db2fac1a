// A chart for each collection and currency, and the tables of what has changed.

const EVENTS = { new: "ok", back_in_stock: "ok", sold_out: "warn", gone: "plain" };
const priceGroup = ({ collection, currency }) => `${collection}\n${currency}`;

function priceCard(offers) {
  const { collection, currency } = offers[0];
  const prices = Float64Array.from(offers, (offer) => offer.price).sort();
  const history = data.medians.find((row) => priceGroup(row) === priceGroup(offers[0]));
  const range = `${amount(prices[0])} to ${amount(prices.at(-1))}`;
  return el(
    "div",
    { class: "panel card" },
    el("h4", {}, collectionLink(collection)),
    el("small", {}, `Median ${money(quantile(prices, 0.5), currency)} · ${range}`),
    histogram(prices),
    history ? [el("small", {}, "Median over time"), medianChart(history.points)] : null,
  );
}

const offerCell = ({ title, url, collection }) => cell(linked(url, title), el("small", {}, collectionLink(collection)));
const dayCell = (time) => el("td", { class: "day" }, day(time));

function changeRow(change) {
  const fell = change.new < change.old;
  const size = change.percent === null ? "" : ` ${Math.abs(change.percent).toFixed(1)}%`;
  return el(
    "tr",
    {},
    offerCell(change),
    dayCell(change.time),
    numberCell(money(change.old, change.currency)),
    numberCell(el("b", {}, money(change.new, change.currency))),
    numberCell(badge(fell ? "ok" : "warn", (fell ? "▼" : "▲") + size)),
    cell(sparkline(change.points)),
  );
}

const eventRow = (row) =>
  el(
    "tr",
    {},
    offerCell(row),
    dayCell(row.time),
    cell(badge(EVENTS[row.event], row.event.replaceAll("_", " "))),
    numberCell(money(row.price, row.currency)),
  );

function showHistory(name, rows, draw) {
  showList(find(`#${name}`), rows, draw, 8);
  find(`#${name}-section`).hidden = rows.length === 0;
  const cut = data[name].length === data.recentRows ? `, of the run's latest ${whole(data.recentRows)}` : "";
  find(`#${name}-section h3 small`).textContent = whole(rows.length) + cut;
}

function showPrices(offers, changes, events) {
  const groups = groupBy(offers.filter((offer) => offer.price !== null), priceGroup);
  showList(find("#charts"), [...groups.keys()].sort(), (key) => priceCard(groups.get(key)), 6);
  showHistory("changes", changes, changeRow);
  showHistory("events", events, eventRow);
  find("#no-history").hidden = changes.length + events.length > 0;
}
