// Small SVG charts.

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const CHART_WIDTH = 320;
const MIN_BINS = 6;
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const quantile = (sorted, share) => sorted[Math.floor(share * (sorted.length - 1))];
const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);

function scale(values, from, to) {
  const low = Math.min(...values);
  const span = Math.max(...values) - low;
  return (value) => from + (span ? (value - low) / span : 0.5) * (to - from);
}

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 2.5, 5, 10].find((factor) => factor * power >= least);
}

// Bins of a round width. Far outliers share the last bin, or one wrong price would flatten the rest.
function binPrices(sorted) {
  const [lower, upper] = [quantile(sorted, 0.25), quantile(sorted, 0.75)];
  const top = Math.min(sorted.at(-1), upper + 4 * (upper - lower || upper));
  const step = roundStep((top - sorted[0] || top || 1) / (sorted.length < 50 ? 10 : 24));
  const start = Math.floor(sorted[0] / step) * step;
  const counts = new Array(Math.max(MIN_BINS, Math.floor((top - start) / step) + 1)).fill(0);
  for (const price of sorted) {
    counts[Math.max(0, Math.min(Math.floor((price - start) / step), counts.length - 1))] += 1;
  }
  return { start, step, counts, open: sorted.at(-1) >= start + step * counts.length };
}

function histogram(sorted) {
  const { start, step, counts, open } = binPrices(sorted);
  const [base, width, tallest] = [82, CHART_WIDTH / counts.length, Math.max(...counts)];
  const edge = (index) => short(start + index * step) + (open && index === counts.length ? "+" : "");
  const bars = counts.map((count, index) => {
    const height = count && Math.max(2, (68 * count) / tallest);
    const hint = svg("title", {}, `${edge(index)} to ${edge(index + 1)}: ${counted(count, "offer")}`);
    return svg("rect", { x: index * width + 1, y: base - height, width: width - 2, height, rx: 2 }, hint);
  });
  const middle = Math.floor(counts.length / 2);
  return svg(
    "svg",
    { viewBox: `0 0 ${CHART_WIDTH} 100`, role: "img", "aria-label": "Offers at each price" },
    bars,
    svg("line", { x1: 0, x2: CHART_WIDTH, y1: base, y2: base }),
    label((counts.indexOf(tallest) + 0.5) * width, 10, "middle", whole(tallest)),
    label(0, 97, "start", edge(0)),
    middle > 0 && label(middle * width, 97, "middle", edge(middle)),
    label(CHART_WIDTH, 97, "end", edge(counts.length)),
  );
}

function trace(points, [left, top, right, bottom]) {
  const x = scale(points.map(([time]) => time), left, right);
  const y = scale(points.map(([, price]) => price), bottom, top);
  const dot = ([time, price]) =>
    svg("circle", { cx: x(time), cy: y(price), r: 2.5 }, svg("title", {}, `${day(time)}: ${amount(price)}`));
  const line = svg("polyline", { points: points.map(([time, price]) => [x(time), y(price)]).join(" ") });
  return [line, ...points.map(dot)];
}

const sparkline = (points) =>
  svg("svg", { viewBox: "0 0 110 28", class: "sparkline" }, trace(points, [4, 4, 106, 24]));

function medianChart(points) {
  const describe = ([time, price]) => `${day(time)}: ${amount(price)}`;
  return svg(
    "svg",
    { viewBox: `0 0 ${CHART_WIDTH} 68`, role: "img", "aria-label": "Median price over time" },
    trace(points, [4, 12, CHART_WIDTH - 4, 46]),
    label(0, 65, "start", describe(points[0])),
    label(CHART_WIDTH, 65, "end", describe(points.at(-1))),
  );
}
