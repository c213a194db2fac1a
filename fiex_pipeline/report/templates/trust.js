// Can this run be trusted? The table of collections, one collection's details, and the unreadable pages.

const STATUS = { fail: "Failed", warn: "Look", stale: "Stale", ok: "Passed" };
const GOLD_MEASURES = {
  record_precision: "record precision",
  record_recall: "record recall",
  record_f1: "record F",
  offer_f1: "F with the price",
  store_precision: "label precision",
};

const metricsNamed = (collection, name) => collection.metrics.filter((metric) => metric.name === name);
const figure = (collection, name) => metricsNamed(collection, name)[0]?.value;

// On a phone the table has no head, so each figure carries its name.
const figureCell = (name, kind, content) => el("td", { class: kind, "data-name": name }, content);

function collectionRow(collection) {
  const packs = metricsNamed(collection, "pack_offers").sort((a, b) => b.value - a.value);
  const about = [collection.store, packs.map((pack) => pack.subject).join(", ")];
  const confidence = figure(collection, "mean_confidence");
  const commands = new Set(collection.findings.map((finding) => finding.command).filter(Boolean));
  return el(
    "tr",
    {},
    cell(
      collectionLink(collection.name),
      el("small", { class: "beside" }, about.filter(Boolean).join(" · ")),
      collection.findings.map(({ level, text }) => el("small", { class: level }, text)),
      [...commands].map(command),
    ),
    cell(badge(collection.level, collection.blocked && collection.level === "fail" ? "Blocked" : STATUS[collection.level])),
    figureCell("Prices from", "day", collection.last_good === null ? "–" : day(collection.last_good)),
    figureCell("Pages", "number", whole(figure(collection, "pages") ?? 0)),
    figureCell("Offers", "number", whole(collection.offers)),
    figureCell("With a price", "", meter(figure(collection, "price_share"))),
    figureCell("Confidence", "", confidence === undefined ? "–" : confidenceMeter(confidence)),
  );
}

function detailCard(heading, entries) {
  const rows = entries.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]);
  return entries.length ? [el("div", { class: "panel card" }, el("h3", {}, heading), el("dl", {}, rows))] : [];
}

function collectionDetails(collection) {
  const bySubject = (name, draw) =>
    metricsNamed(collection, name)
      .sort((a, b) => b.value - a.value)
      .map(({ subject, value }) => [subject, draw(value)]);
  const checks = collection.checks.map(({ name, passed, message }) => [
    el("span", {}, name, small(message)),
    badge(passed ? "ok" : "fail", STATUS[passed ? "ok" : "fail"]),
  ]);
  const gold = Object.entries(GOLD_MEASURES)
    .filter(([name]) => figure(collection, name) !== undefined)
    .map(([name, text]) => [text, meter(figure(collection, name))]);
  const byAttribute = bySubject("attribute_precision", meter).map(([name, bar]) => [`precision of ${name}`, bar]);
  const labelled = bySubject("labelled_share", meter).map(([, bar]) => ["the titles' terms", bar]);
  return [
    ...detailCard("Checks", checks),
    ...detailCard("Pages without offers", bySubject("pages_by_reason", whole)),
    ...detailCard("Labelled", [...labelled, ...bySubject("fill_rate", meter)]),
    ...detailCard("Dropped or skipped", [...bySubject("dropped", whole), ...bySubject("skipped", whole)]),
    ...detailCard("Against the gold file", [...gold, ...byAttribute]),
  ];
}

const errorRow = ({ collection, snapshot, page, cause }) =>
  el("tr", {}, cell(snapshot ? `${snapshot}/${page}` : page, small(collectionLink(collection))), cell(cause));

function showTrust() {
  const collections = data.collections.filter(({ name }) => inCollection(name));
  const errors = data.errors.filter(({ collection }) => inCollection(collection));
  const gravity = (collection) => Object.keys(STATUS).indexOf(collection.level);
  const confidence = (collection) => figure(collection, "mean_confidence") ?? 0;
  const worstFirst = collections.sort((a, b) => gravity(a) - gravity(b) || confidence(a) - confidence(b));
  showList(find("#collections"), worstFirst, collectionRow, 10);
  const details = filters.collection ? collectionDetails(collections[0]) : [];
  find("#collection-details").replaceChildren(...details);
  showList(find("#errors"), errors, errorRow, 5);
  find("#errors-section").hidden = errors.length === 0;
  find("#quality").hidden = filters.words.length > 0; // so that what is found comes into view
}

function showAge() {
  if (data.newest === null) return;
  const days = Math.floor((Date.now() - data.newest) / DAY);
  const age = days > 0 ? `, ${counted(days, "day")} ago` : "";
  find("#newest").append(" · newest page saved on ", el("span", { class: "day" }, day(data.newest)), age);
}
