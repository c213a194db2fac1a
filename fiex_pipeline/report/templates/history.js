// The price history of an offer, or of a product's offers: a chart for each currency, and the figures.

const MINUTE = 60 * 1000;
const dialog = find("#history");
let historyLines = null; // each is parsed only when it is opened

// The fields are in the order that store/overview/history.py gives them.
function readHistory(offer) {
  historyLines ??= find("#histories").textContent.split("\n");
  const [count, ...rows] = JSON.parse(historyLines[offer.history] || "[0]");
  const stretches = rows.map(([from, minutes, price, currency, sign = null, isSoldOut = 0]) => ({
    from: from * MINUTE, to: (from + minutes) * MINUTE, price, isSoldOut,
    sign: currency ?? sign ?? "", market: marketOf(currency, sign, offer.collection),
  }));
  const { time, price, sign, market } = offer;
  const now = { from: time, to: time, price, sign, market, isSoldOut: offer.inStock === 0 };
  // Ambiguous prices are not in a history. A change, unlike a current offer, may be later than the last sighting.
  const isAmbiguous = count === 0 || ("position" in offer && stretches.at(-1).to < time - MINUTE);
  return { offer, isAmbiguous, isCut: count > stretches.length, stretches: isAmbiguous ? [...stretches, now] : stretches };
}

const historyCell = (title, its) =>
  cell(button({ class: "action", "aria-label": `Price history of ${title}` }, () => openHistory(title, its), "History"));

const swatch = ({ style, offer }) => el("span", { class: "swatch", style }, offer.store);

function stretchRow({ line, stretch }) {
  const { price, sign, isSoldOut } = stretch;
  return el(
    "tr",
    {},
    cell(linked(line.offer.url, swatch(line)), line.isRetitled && small(line.offer.title)),
    numberCell(el("b", {}, money(price, sign)), isSoldOut ? small("sold out") : null),
    el("td", { class: "day" }, period(stretch)),
  );
}

function marketChart(lines, market, width) {
  const isPriced = (stretch) => stretch.price !== null && stretch.market === market;
  const drawn = lines.filter((line) => line.stretches.some(isPriced));
  const legend = el("div", { class: "legend" }, el("b", {}, market), drawn.map(swatch));
  return el("figure", {}, legend, historyChart(drawn, market, width));
}

function historyNotes(lines) {
  const notes = [
    lines.every(({ stretches }) => stretches.every(({ price }) => price === null)) && "No price has been seen.",
    lines.some((line) => line.isAmbiguous) &&
      "Where a store showed this offer at several prices at once, they are left out, but for the latest.",
    lines.some((line) => line.isCut) &&
      "The oldest prices are left out, to keep this file small. The view price_history has them all.",
  ];
  const { pageNumber, position } = lines[0].offer;
  const explain = lines.length === 1 && data.pages[pageNumber]?.command;
  return [
    ...notes.filter(Boolean).map((note) => el("p", { class: "note" }, note)),
    ...(explain ? [el("p", { class: "note" }, "To see why it was read so:"), command(`${explain} --offer ${position}`)] : []),
  ];
}

function openHistory(title, its) {
  const lines = [...groupBy(its, (offer) => offer.history).values()].map(([offer], index) => ({
    ...readHistory(offer),
    style: `--tone: hsl(${HUES[index % HUES.length]} 70% var(--chart-ink))`,
    isRetitled: offer.title !== title,
  }));
  const seen = lines.flatMap((line) => line.stretches.map((stretch) => ({ line, stretch })));
  seen.sort((a, b) => b.stretch.to - a.stretch.to);
  const markets = new Set(seen.filter(({ stretch }) => stretch.price !== null).map(({ stretch }) => stretch.market));
  find("#history-title").textContent = title;
  showList(find("#history-list"), seen, stretchRow, 6);
  find("#history-notes").replaceChildren(...historyNotes(lines));
  dialog.showModal();
  const charts = find("#history-charts");
  charts.replaceChildren(...[...markets].map((market) => marketChart(lines, market, charts.clientWidth)));
}

// The backdrop counts as the dialog, and so does its padding.
dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});
