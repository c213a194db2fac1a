// The searchable offers, with each title's values highlighted.

// Neighbours in this list look unlike, and the commonest attributes come first. Later ones are greyer.
const HUES = [215, 28, 145, 300, 55, 185, 350, 95, 260, 10, 165, 325];

const SHOWN = {
  "": () => true,
  unsure: (offer) => offer.confidence < data.unsureBelow,
  unpriced: (offer) => offer.price === null,
  unlabelled: (offer) => offer.spans.length === 0,
};
const byPrice = (direction) => (a, b) =>
  (a.price === null) - (b.price === null) || compare(a.market, b.market) || direction * (a.price - b.price);
const byPage = (a, b) => a.pageNumber - b.pageNumber || a.position - b.position;
const priceHeading = (offer) => (offer.price === null ? "Without a price" : offer.market);
// Each is a comparison and its headings. The offers come with the least confident first.
const OFFER_ORDERS = { "": [], cheapest: [byPrice(1), priceHeading], dearest: [byPrice(-1), priceHeading], page: [byPage] };

// The fields are in the order that store/overview/offers.py gives them.
function readOffer(row) {
  const [
    pageNumber, position, title, confidence, price, listPrice, maxPrice, currency, sign, inStock, sponsored,
    pack, url, spans, details, history, product, isSame, isSure, store, condition,
  ] = row;
  const { collection, page, time } = data.pages[pageNumber];
  return {
    pageNumber, collection, page, time, position, title, confidence, price, listPrice, maxPrice,
    sign: currency ?? sign ?? "", market: marketOf(currency, sign, collection), inStock, sponsored,
    pack, url, spans, details, history, product, isSame, isSure, store: store ?? collection, condition,
    searchText: null, isFound: true,
  };
}

function offerText(offer) {
  const values = offer.details.map(([, text]) => text).join(" ");
  return `${offer.title} ${values} ${offer.store} ${offer.collection} ${offer.page}`;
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

// The date of a price that is not as fresh as the run.
function oldDate({ collection, pageNumber, time }) {
  const { level, findings } = collectionsByName.get(collection);
  const isKept = level === "fail" && data.pages[pageNumber].is_kept;
  const isStale = findings.some((finding) => finding.level === "stale");
  return (isKept || isStale) && el("small", { class: "warn" }, `as of ${day(time)}`);
}

function offerRow(offer) {
  const details = offer.details.flatMap(([attribute, text]) => [mark(attribute, text), " "]);
  return el(
    "tr",
    {},
    cell(
      el("div", { class: "title" }, linked(offer.url, highlighted(offer))),
      details.length > 0 && el("div", { class: "details" }, "From its spec list: ", details),
      small(collectionLink(offer.collection), ` · ${offer.page} #${offer.position} · ${offer.pack}`),
    ),
    numberCell(
      el("b", {}, money(offer.price, offer.sign)),
      offer.maxPrice !== null && small(`to ${money(offer.maxPrice, offer.sign)}`),
      offer.listPrice !== null && small(el("s", {}, money(offer.listPrice, offer.sign))),
      offer.inStock === 0 && small("sold out"),
      offer.condition !== null && small(offer.condition),
      offer.sponsored === 1 && small("sponsored"),
      oldDate(offer),
    ),
    figureCell("Confidence", "", confidenceMeter(offer.confidence)),
    historyCell(offer.title, [offer]),
  );
}

function showOffers() {
  const found = offers.filter((offer) => offer.isFound && SHOWN[filters.show](offer));
  const [order, groupOf] = OFFER_ORDERS[filters.order];
  showList(find("#offer-list"), order ? found.sort(order) : found, offerRow, 12, groupOf);
  find("#offer-count").textContent = someOf(found.length, offers.length, "offer");
}
