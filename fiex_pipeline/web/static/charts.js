// Small SVG charts.

import { svg } from "dom";
import { DAY, counted, day, money, number, period } from "format";

// Neighbours in this list look unlike.
const HUES = [225, 24, 160, 300, 48, 190, 350, 95, 265, 10];
export const colour = (at) => `--tone: hsl(${HUES[at % HUES.length]} 72% var(--chart-ink))`;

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

export function histogram(sorted, fullWidth) {
  const { start, step, counts, open } = binPrices(sorted);
  const base = Math.min(220, Math.round(fullWidth / 3));
  const [width, tallest] = [fullWidth / counts.length, Math.max(...counts)];
  const edge = (index) => short(start + index * step) + (open && index === counts.length ? "+" : "");
  const bars = counts.map((count, index) => {
    const height = count && Math.max(2, ((base - 14) * count) / tallest);
    const hint = svg("title", {}, `${edge(index)} to ${edge(index + 1)}: ${counted(count, "offer")}`);
    return svg("rect", { x: index * width + 1, y: base - height, width: width - 2, height, rx: 2 }, hint);
  });
  const middle = Math.floor(counts.length / 2);
  return svg(
    "svg",
    {
      class: "histogram",
      viewBox: `0 0 ${fullWidth} ${base + 18}`,
      role: "img",
      "aria-label": "Offers at each price",
    },
    bars,
    svg("line", { x1: 0, x2: fullWidth, y1: base, y2: base }),
    label((counts.indexOf(tallest) + 0.5) * width, 10, "middle", number(tallest)),
    label(0, base + 15, "start", edge(0)),
    middle > 0 && label(middle * width, base + 15, "middle", edge(middle)),
    label(fullWidth, base + 15, "end", edge(counts.length)),
  );
}

function priceTicks([low, high]) {
  const margin = (high - low || high || 1) / 10;
  const step = roundStep((high - low + 2 * margin) / 4);
  const [first, last] = [Math.max(0, Math.floor((low - margin) / step)), Math.ceil((high + margin) / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

const isDrawn = (stretch, market) => stretch.price !== null && stretch.market === market;

// A price holds until another is seen. The line breaks where the offer showed none or another currency,
// and where the difference is no move of the price, as after a correction.
function stepPath(stretches, market, x, y) {
  const steps = stretches.map((stretch, at) => {
    if (!isDrawn(stretch, market)) return "";
    const [from, to, level] = [x(stretch.from), x(stretch.to), y(stretch.price)];
    const isJoined = at > 0 && isDrawn(stretches[at - 1], market) && !stretch.isBreak;
    return isJoined ? `H${from}V${level}H${to}` : `M${from} ${level}H${to}`;
  });
  return svg("path", { d: steps.join("") });
}

function dots(stretches, market, x, y) {
  return stretches
    .filter((stretch) => isDrawn(stretch, market))
    .map((stretch) => {
      const hint = `${period(stretch)}: ${money(stretch.price, stretch)}`;
      const dot = {
        cy: y(stretch.price),
        r: stretches.length > 15 ? 1.5 : 3.5,
        class: stretch.isSoldOut && "hollow",
      };
      const times = new Set([stretch.from, stretch === stretches.at(-1) ? stretch.to : stretch.from]);
      return [...times].map((time) => svg("circle", { cx: x(time), ...dot }, svg("title", {}, hint)));
    });
}

// One market's prices over time. Each line has `stretches` and a `style`.
export function historyChart(lines, market, width, description = `Price history in ${market}`) {
  const priced = lines.flatMap((line) => line.stretches).filter((stretch) => isDrawn(stretch, market));
  const ticks = priceTicks(extent(priced.map((one) => one.price)));
  const times = extent(priced.flatMap((one) => [one.from, one.to]));
  const [left, right, base] = [
    14 + 7 * Math.max(...ticks.map((tick) => number(tick).length)),
    width - 8,
    220,
  ];
  const [x, y] = [scale(times, left + 8, right), scale(extent(ticks), base, 10)];
  const grid = ticks.map((tick) => [
    svg("line", { x1: left, x2: width, y1: y(tick), y2: y(tick) }),
    label(left - 6, y(tick) + 4, "end", number(tick)),
  ]);
  const isOneDay = day(times[0]) === day(times[1]);
  const when = (time) =>
    isOneDay ? `${day(time)} ${new Date(time).toISOString().slice(11, 16)}` : day(time);
  const middle = isOneDay ? times[0] : times[0] + DAY * Math.round((times[1] - times[0]) / DAY / 2);
  const hasMiddle = times[0] === times[1] || (width > 450 && times[1] - times[0] >= 2 * DAY);
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${base + 24}`, role: "img", "aria-label": description },
    grid,
    lines.map(({ stretches, style }) =>
      svg("g", { style }, stepPath(stretches, market, x, y), dots(stretches, market, x, y)),
    ),
    hasMiddle && label(x(middle), base + 19, "middle", day(middle)),
    times[0] < times[1] && [
      label(left, base + 19, "start", when(times[0])),
      label(width, base + 19, "end", when(times[1])),
    ],
  );
}

// A figure a day, as a line for `historyChart`. Each point is a time and a value.
export const dailyLine = (points, market, style, currency = {}) => ({
  style,
  stretches: points.map(([time, price]) => ({ from: time, to: time, price, market, ...currency })),
});

// The prices since the last break, in the latest currency. The colour is that of the last move.
export function sparkline({ stretches }) {
  const market = stretches.findLast((stretch) => stretch.price !== null)?.market;
  const recent = stretches.slice(
    Math.max(
      0,
      stretches.findLastIndex((stretch) => stretch.isBreak),
    ),
  );
  const priced = recent.filter((stretch) => isDrawn(stretch, market));
  if (priced.length === 0) return null;
  const [first, last] = [priced[0], priced.at(-1)];
  const x = first.from < last.to ? scale([first.from, last.to], 3, 85) : () => 85;
  // The height spans at least a tenth of the price, so that a small move looks small.
  const [low, high] = extent(priced.map((one) => one.price));
  const margin = Math.max(0, (high / 10 - (high - low)) / 2);
  const y = scale([low - margin, high + margin], 24, 4);
  const before = priced.findLast((one) => one.price !== last.price);
  const tone = !before ? "plain" : last.price < before.price ? "ok" : "warn";
  const description = `From ${money(first.price, first)} to ${money(last.price, last)}, ${period({ from: first.from, to: last.to })}`;
  return svg(
    "svg",
    { class: `sparkline ${tone}`, viewBox: "0 0 88 28", role: "img" },
    svg("title", {}, description),
    stepPath(recent, market, x, y),
    svg("circle", { cx: x(last.to), cy: y(last.price), r: 2 }),
  );
}
