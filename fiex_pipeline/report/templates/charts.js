// Small SVG charts.

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const CHART_WIDTH = 320;
const MIN_BINS = 6;
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const quantile = (sorted, share) => sorted[Math.floor(share * (sorted.length - 1))];
const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);

function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

function scale([low, high], from, to) {
  return (value) => from + (high > low ? (value - low) / (high - low) : 0.5) * (to - from);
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

function medianChart(points) {
  const describe = ([time, price]) => `${day(time)}: ${amount(price)}`;
  const x = scale(extent(points.map(([time]) => time)), 4, CHART_WIDTH - 4);
  const y = scale(extent(points.map(([, price]) => price)), 46, 12);
  return svg(
    "svg",
    { viewBox: `0 0 ${CHART_WIDTH} 68`, role: "img", "aria-label": "Median price over time" },
    svg("polyline", { points: points.map(([time, price]) => [x(time), y(price)]).join(" ") }),
    label(0, 65, "start", describe(points[0])),
    label(CHART_WIDTH, 65, "end", describe(points.at(-1))),
  );
}

function priceTicks([low, high]) {
  const margin = (high - low || high || 1) / 10;
  const step = roundStep((high - low + 2 * margin) / 4);
  const [first, last] = [Math.max(0, Math.floor((low - margin) / step)), Math.ceil((high + margin) / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

// A price holds until another is seen. The line breaks where the offer showed none, or another currency.
function steps({ stretches, style }, market, x, y) {
  const marks = [];
  let path = "";
  let isJoined = false;
  for (const stretch of stretches) {
    const isDrawn = stretch.price !== null && stretch.market === market;
    if (isDrawn) {
      const [from, to, level] = [x(stretch.from), x(stretch.to), y(stretch.price)];
      path += isJoined ? `H${from}V${level}H${to}` : `M${from} ${level}H${to}`;
      const hint = `${period(stretch)}: ${money(stretch.price, stretch.sign)}`;
      const dot = { cy: level, r: stretches.length > 40 ? 1.5 : 3.5, class: stretch.isSoldOut ? "hollow" : "" };
      for (const cx of new Set([from, stretch === stretches.at(-1) ? to : from])) {
        marks.push(svg("circle", { cx, ...dot }, svg("title", {}, hint)));
      }
    }
    isJoined = isDrawn;
  }
  return svg("g", { style }, svg("path", { d: path }), marks);
}

// One market's prices over time. It is drawn at its real width, so that its text is legible on a phone.
function historyChart(lines, market, width) {
  const priced = lines.flatMap((line) => line.stretches).filter((one) => one.price !== null && one.market === market);
  const ticks = priceTicks(extent(priced.map((one) => one.price)));
  const times = extent(priced.flatMap((one) => [one.from, one.to]));
  const [left, right, base] = [14 + 7 * Math.max(...ticks.map((tick) => whole(tick).length)), width - 8, 190];
  const [x, y] = [scale(times, left + 8, right), scale(extent(ticks), base, 10)];
  const grid = ticks.map((tick) => [
    svg("line", { x1: left, x2: width, y1: y(tick), y2: y(tick) }),
    label(left - 6, y(tick) + 4, "end", whole(tick)),
  ]);
  const isOneDay = day(times[0]) === day(times[1]);
  const when = (time) => (isOneDay ? new Date(time).toISOString().slice(0, 16).replace("T", " ") : day(time));
  const middle = (times[0] + times[1]) / 2;
  const hasMiddle = times[0] === times[1] || (width > 450 && times[1] - times[0] >= 2 * DAY);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${base + 24}`, role: "img", "aria-label": `Price history in ${market}` },
    grid,
    lines.map((line) => steps(line, market, x, y)),
    hasMiddle && label(x(middle), base + 19, "middle", day(middle)),
    times[0] < times[1] && [label(left, base + 19, "start", when(times[0])), label(width, base + 19, "end", when(times[1]))],
  );
}
