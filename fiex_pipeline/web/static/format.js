// Numbers, money, dates and names as people read them.

export const MINUTE = 60 * 1000;
export const DAY = 24 * 60 * MINUTE;

// International English writes US$ and CA$, so no known currency looks like a bare "$".
const LOCALE = "en-001";
const moneyFormats = new Map();
const dayFormat = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeZone: "UTC" });
const relativeFormat = new Intl.RelativeTimeFormat(LOCALE);

export const number = new Intl.NumberFormat(LOCALE).format;
export const amount = new Intl.NumberFormat(LOCALE, { minimumFractionDigits: 2, maximumFractionDigits: 4 })
  .format;
export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;
export const day = (time) => dayFormat.format(time);
export const period = ({ from, to }) => (day(from) === day(to) ? day(from) : `${day(from)} to ${day(to)}`);
export const signedPercent = (value) =>
  `${value < 0 ? "−" : value > 0 ? "+" : ""}${Math.abs(value).toFixed(1)}%`;
// 100% means all, not nearly all.
export const share = (value) => `${Math.min(Math.round(100 * value), value < 1 ? 99 : 100)}%`;

// `currency` is an ISO 4217 code. Without one, the page's own `sign` is shown.
export function money(price, { currency, sign }) {
  if (price === null) return "–";
  if (!/^[A-Z]{3}$/.test(currency)) {
    // The isolating marks keep a right-to-left sign from swapping the figures around it.
    return sign ? `\u2068${sign}\u2069\u00a0${amount(price)}` : amount(price);
  }
  if (!moneyFormats.has(currency)) {
    moneyFormats.set(
      currency,
      new Intl.NumberFormat(LOCALE, { style: "currency", currency, maximumFractionDigits: 4 }),
    );
  }
  return moneyFormats.get(currency).format(price);
}

export function ago(time) {
  const minutes = (Date.now() - time) / MINUTE;
  if (Math.abs(minutes) < 1) return "just now";
  const [size, unit] = [
    [24 * 60, "day"],
    [60, "hour"],
    [1, "minute"],
  ].find(([least]) => Math.abs(minutes) >= least);
  return relativeFormat.format(-Math.trunc(minutes / size), unit);
}

// Reads "4,000", "4.000", "4 000" and "3999,90" alike. Three digits after the last mark are thousands.
export function parseAmount(text) {
  const [, whole, decimals = "0"] = /^(\d[\d.,'\s]*?)(?:[.,](\d{1,2}))?$/.exec((text ?? "").trim()) ?? [];
  return whole ? Number(`${whole.replace(/\D/g, "")}.${decimals}`) : null;
}

const ACRONYMS = new Set(["cpu", "gpu", "os", "ram", "tv"]);
const UNITS = new Map(
  Object.entries({
    bits: "bit",
    g: "g",
    gb: "GB",
    hz: "Hz",
    inches: "in",
    mhz: "MHz",
    ml: "ml",
    mm: "mm",
    mp: "MP",
    ms: "ms",
    years: "years",
  }),
);

export function plainName(name) {
  const text = name
    .split("_")
    .map((word) => (ACRONYMS.has(word) ? word.toUpperCase() : word))
    .join(" ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

// A spec's name may end in its unit: `ram_gb` is "RAM", and its value 16 is "16 GB".
const unitOf = (name) => name.includes("_") && UNITS.get(name.split("_").at(-1));
export const specName = (name) => plainName(unitOf(name) ? name.replace(/_[^_]+$/, "") : name);

export function specValue(name, value) {
  if (unitOf(name) === "GB" && value >= 1024 && value % 1024 === 0) return `${value / 1024} TB`;
  return unitOf(name) ? `${number(value)} ${unitOf(name)}` : String(value);
}
