// The searchable offers, with each title's values highlighted.

// Neighbours in this list look unlike, and the commonest attributes come first. Later ones are greyer.
const HUES = [215, 28, 145, 300, 55, 185, 350, 95, 260, 10, 165, 325];

const FILTERS = {
  all: () => true,
  unsure: (offer) => offer.confidence < data.unsureBelow,
  unpriced: (offer) => offer.price === null,
  unlabelled: (offer) => offer.spans.length === 0,
};
const compare = (a, b) => (a < b ? -1 : Number(a > b));
const ORDERS = {
  confidence: null, // the order that they come in
  cheapest: (a, b) => compare(a.price ?? Infinity, b.price ?? Infinity),
  dearest: (a, b) => compare(b.price ?? -Infinity, a.price ?? -Infinity),
  page: (a, b) => compare(a.collection, b.collection) || compare(a.page, b.page) || a.position - b.position,
};

// The fields are in the order that store/overview.py gives them.
function readOffer(row) {
  const [index, page, position, title, confidence, price, listPrice, maxPrice, currency] = row;
  const [inStock, sponsored, pack, url, spans, details] = row.slice(9);
  const collection = data.collections[index].name;
  return {
    collection, page, position, title, confidence, price, listPrice, maxPrice, currency,
    inStock, sponsored, pack, url, spans, details, searchText: null,
  };
}

const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function searchText(offer) {
  const values = offer.details.map(([, text]) => text).join(" ");
  return (offer.searchText ??= fold(`${offer.title} ${values} ${offer.collection} ${offer.page}`));
}

// The name is drawn by the style sheet, so that a copied title stays as it was.
function mark(attribute, text) {
  const style = `--hue: ${HUES[attribute % HUES.length]}; --saturation: ${attribute < HUES.length ? 80 : 25}%`;
  return el("mark", { "data-attribute": data.attributes[attribute], style }, text);
}

function highlighted({ title, spans }) {
  const characters = Array.from(title); // spans count code points, as Python does
  const values = [];
  for (let index = 0; index < spans.length; index += 3) values.push(spans.slice(index, index + 3));
  const pieces = [];
  let done = 0;
  for (const [attribute, start, end] of values.sort((a, b) => a[1] - b[1])) {
    if (start < done) continue;
    pieces.push(characters.slice(done, start).join(""), mark(attribute, characters.slice(start, end).join("")));
    done = end;
  }
  return [...pieces, characters.slice(done).join("")];
}

const confidenceMeter = (confidence) =>
  meter(confidence, { text: (value) => value.toFixed(2), low: confidence < data.unsureBelow });

function offerRow(offer) {
  const details = offer.details.flatMap(([attribute, text]) => [mark(attribute, text), " "]);
  const range = offer.maxPrice === null ? "" : ` – ${amount(offer.maxPrice)}`;
  return el(
    "tr",
    {},
    cell(
      el("div", { class: "title" }, linked(offer.url, highlighted(offer))),
      details.length > 0 && el("div", { class: "details" }, "From its spec list: ", details),
      el("small", {}, collectionLink(offer.collection), ` · ${offer.page} #${offer.position} · ${offer.pack}`),
    ),
    numberCell(
      el("b", {}, money(offer.price, offer.currency), range),
      offer.listPrice !== null && el("small", {}, el("s", {}, money(offer.listPrice, offer.currency))),
      offer.inStock === 0 && el("small", {}, "sold out"),
      offer.sponsored === 1 && el("small", {}, "sponsored"),
    ),
    cell(confidenceMeter(offer.confidence)),
  );
}

function showOffers(offers) {
  const words = fold(find("#search").value).split(/\s+/).filter(Boolean);
  const [isShown, order] = [FILTERS[find("#show").value], ORDERS[find("#order").value]];
  const found = offers.filter((offer) => isShown(offer) && words.every((word) => searchText(offer).includes(word)));
  showList(find("#offer-list"), order ? found.sort(order) : found, offerRow, 12);
  const all = counted(offers.length, "offer");
  find("#offer-count").textContent = found.length === offers.length ? all : `${whole(found.length)} of ${all}`;
}
