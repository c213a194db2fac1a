// Read the data, and draw each section as the filters say.

const [data, offerRows, productRows] = JSON.parse(find("#data").textContent);
const offers = offerRows.map(readOffer);
const products = readProducts(productRows);
const changes = data.changes.map(readChange);
const collectionsByName = new Map(data.collections.map((collection) => [collection.name, collection]));
const findings = groupBy(data.findings, (finding) => finding.collection);
const markets = new Set(offers.filter((offer) => offer.price !== null).map((offer) => offer.market));

for (const collection of data.collections) {
  collection.findings = findings.get(collection.name) ?? [];
  collection.level = collection.findings[0]?.level ?? "ok";
  find("#collection").add(new Option(collection.name, collection.name));
}
for (const market of [...markets].sort()) find("#currency").add(new Option(market, market));
find("#currency").hidden = markets.size < 2;

const SECTIONS = { changes: showChanges, products: showProducts, offers: showOffers };

function showAll() {
  for (const offer of offers) offer.isFound = isFound(offer, offerText);
  for (const show of [showTrust, ...Object.values(SECTIONS), showPrices]) show();
}

function update(show = showAll) {
  readControls();
  show();
  saveControls();
}

function goTo(section) {
  section.scrollIntoView();
  section.focus({ preventScroll: true });
}

function showSaved() {
  restoreControls();
  readControls();
  showAll();
}

for (const control of controls) {
  control.addEventListener("input", () => update(SECTIONS[control.closest("section")?.id]));
}
find("#clear").addEventListener("click", () => {
  for (const control of controls) control.value = "";
  update();
  goTo(find("#trust"));
});
// A link that was followed would replace the filters in the address.
find("nav").addEventListener("click", (event) => {
  event.preventDefault();
  if (event.target.hash) goTo(find(event.target.hash));
});
document.addEventListener("click", ({ target }) => {
  const name = target.dataset.collection;
  if (name === undefined) return;
  find("#collection").value = name;
  update();
  goTo(find("#trust"));
});
addEventListener("hashchange", showSaved);
showAge();
showSaved();
