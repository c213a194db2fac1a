// Read the data, and draw each section for the collection that is chosen.

const [data, offerRows] = JSON.parse(find("#data").textContent);
const allOffers = offerRows.map(readOffer);
const findings = groupBy(data.findings, (finding) => finding.collection);
const chooser = find("#collection");

for (const collection of data.collections) {
  collection.findings = findings.get(collection.name) ?? [];
  collection.level = collection.findings[0]?.level ?? "ok";
}
chooser.append(...data.collections.map(({ name }) => new Option(name, name)));

const chosen = (rows, key = "collection") =>
  chooser.value ? rows.filter((row) => row[key] === chooser.value) : rows;

function showAll() {
  const offers = chosen(allOffers);
  find("#widen").hidden = !chooser.value;
  showQuality(chosen(data.collections, "name"), chosen(data.errors));
  showOffers(offers);
  showPrices(offers, chosen(data.changes), chosen(data.events));
}

chooser.addEventListener("change", showAll);
find(".controls").addEventListener("input", () => showOffers(chosen(allOffers)));
document.addEventListener("click", ({ target }) => {
  const name = target.dataset.collection;
  if (name === undefined) return;
  chooser.value = name;
  showAll();
  find("#quality").scrollIntoView({ block: "nearest" });
});
showAll();
