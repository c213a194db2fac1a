// Search wants every word, ignores case and accents, and matches numbers whole: "4 GB" finds "4GB" but not "64GB".

import { parseAmount } from "format";

const LIMIT = /(?:^|\s)(under|below|<|over|above|>)\s*\D{0,3}?(\d(?:[\d.,]*\d)?)(?=\s|$)/g;
const NUMBER = /^\d+(?:[.,]\d+)*$/;
const PIECES = /\d+(?:[.,]\d+)*|[\p{L}\p{M}]+/gu;
const TEXTS_SAMPLED = 2000;

export const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

// A unit is a word that nearly always follows a number in the texts, whatever their language.
function isUnit(word, texts) {
  const [anywhere, afterNumber] = [
    new RegExp(`(?<!\\p{L})${word}(?!\\p{L})`, "u"),
    new RegExp(`\\d[ -]?${word}(?!\\p{L})`, "u"),
  ];
  let [uses, asUnit] = [0, 0];
  for (const text of texts) {
    if (!text.includes(word) || !anywhere.test(text)) continue;
    asUnit += afterNumber.test(text);
    if (++uses === TEXTS_SAMPLED) break;
  }
  return asUnit > 0.8 * uses;
}

// The pieces of a term, such as "rtx" and "4060", must stand together, with or without a space or a dash.
function pattern(pieces) {
  const sources = pieces.map((piece, at) => {
    if (NUMBER.test(piece)) return `(?<!\\d[.,]?)${piece.replace(/[.,]/g, "[.,]")}(?![.,]?\\d)`;
    if (!/^[a-z]+$/.test(piece)) return piece;
    // A short word must begin a word, and a long one may be a plural.
    if (piece.length > 3) return at === pieces.length - 1 ? piece.replace(/s$/, "") : piece;
    return `(?<![a-z])${piece}`;
  });
  return new RegExp(sources.join("[^\\p{L}\\d]{0,2}"), "u");
}

// `textOf` gives an item's folded text. A query may hold limits on the price, as in "laptop under 4,000".
export function search(query, items, textOf, priceOf) {
  const isWithin = ([, word, text], price) =>
    price !== null &&
    (["under", "below", "<"].includes(word) ? price <= parseAmount(text) : price >= parseAmount(text));
  const limits = [...fold(query).matchAll(LIMIT)];
  const words = fold(query)
    .replace(LIMIT, " ")
    .split(/\s+/)
    .map((word) => word.match(PIECES))
    .filter(Boolean);
  if (words.length + limits.length === 0) return items;
  const texts = items.map(textOf);
  const terms = [];
  for (const pieces of words) {
    const followsNumber = terms.length > 0 && NUMBER.test(terms.at(-1).at(-1));
    if (followsNumber && !NUMBER.test(pieces[0]) && isUnit(pieces[0], texts)) terms.at(-1).push(...pieces);
    else terms.push(pieces);
  }
  const patterns = terms.map(pattern);
  return items.filter(
    (item, at) =>
      patterns.every((one) => one.test(texts[at])) && limits.every((limit) => isWithin(limit, priceOf(item))),
  );
}
