// The table of collections, one collection's details, and the unreadable pages.

const STATUS = { fail: "Failed", warn: "Look", ok: "Passed" };
const GOLD_MEASURES = {
  record_precision: "record precision",
  record_recall: "record recall",
  record_f1: "record F",
  offer_f1: "F with the price",
  store_precision: "label precision",
};

const metricsNamed = (collection, name) => collection.metrics.filter((metric) => metric.name === name);
const figure = (collection, name) => metricsNamed(collection, name)[0]?.value;

function collectionRow(collection) {
  const packs = metricsNamed(collection, "pack_offers").sort((a, b) => b.value - a.value);
  const about = [collection.store, packs.map((pack) => pack.subject).join(", "), collection.captured];
  const confidence = figure(collection, "mean_confidence");
  return el(
    "tr",
    {},
    cell(
      collectionLink(collection.name),
      el("small", { class: "beside" }, about.filter(Boolean).join(" · ")),
      collection.findings.map(({ level, text }) => el("small", { class: level }, text)),
    ),
    cell(badge(collection.level, STATUS[collection.level])),
    numberCell(whole(figure(collection, "pages") ?? 0)),
    numberCell(whole(collection.offers)),
    cell(meter(figure(collection, "price_share"))),
    cell(meter(figure(collection, "labelled_share"))),
    cell(confidence === undefined ? "–" : confidenceMeter(confidence)),
  );
}

function detailCard(heading, entries) {
  const rows = entries.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]);
  return entries.length ? [el("div", { class: "panel card" }, el("h4", {}, heading), el("dl", {}, rows))] : [];
}

function collectionDetails(collection) {
  const bySubject = (name, draw) =>
    metricsNamed(collection, name)
      .sort((a, b) => b.value - a.value)
      .map(({ subject, value }) => [subject, draw(value)]);
  const checks = collection.checks.map(({ name, passed, message }) => [
    el("span", {}, name, el("small", {}, message)),
    badge(passed ? "ok" : "fail", STATUS[passed ? "ok" : "fail"]),
  ]);
  const gold = Object.entries(GOLD_MEASURES)
    .filter(([name]) => figure(collection, name) !== undefined)
    .map(([name, text]) => [text, meter(figure(collection, name))]);
  const byAttribute = bySubject("attribute_precision", meter).map(([name, bar]) => [`precision of ${name}`, bar]);
  return [
    ...detailCard("Checks", checks),
    ...detailCard("Offers with a value", bySubject("fill_rate", meter)),
    ...detailCard("Dropped or skipped", [...bySubject("dropped", whole), ...bySubject("skipped", whole)]),
    ...detailCard("Against the gold file", [...gold, ...byAttribute]),
  ];
}

const errorRow = ({ collection, snapshot, page, cause }) =>
  el("tr", {}, cell(collectionLink(collection)), cell(snapshot ? `${snapshot}/${page}` : page), cell(cause));

function showQuality(collections, errors) {
  const gravity = (collection) => Object.keys(STATUS).indexOf(collection.level);
  const confidence = (collection) => figure(collection, "mean_confidence") ?? 0;
  const worstFirst = [...collections].sort((a, b) => gravity(a) - gravity(b) || confidence(a) - confidence(b));
  showList(find("#collections"), worstFirst, collectionRow, 10);
  const details = collections.length === 1 ? collectionDetails(collections[0]) : [];
  find("#collection-details").replaceChildren(...details);
  showList(find("#errors"), errors, errorRow, 5);
  find("#errors-section").hidden = errors.length === 0;
}
