// What changed: prices that moved, and offers that came or went.

const EVENT_TONES = { fell: "ok", rose: "warn", new: "ok", back_in_stock: "ok", sold_out: "warn", gone: "plain" };
const eventName = (event) => event.replaceAll("_", " ");

function readChange(change) {
  const { collection, currency, sign } = change;
  return Object.assign(change, {
    store: collection, sign: currency ?? sign ?? "", market: marketOf(currency, sign, collection),
  });
}

function changeRow(change) {
  const { event, old, price, sign, percent: size } = change;
  const move = size === null ? "" : ` ${Math.abs(size).toFixed(1)}%`;
  return el(
    "tr",
    {},
    cell(linked(change.url, change.title), small(collectionLink(change.collection), ` · ${day(change.time)}`)),
    numberCell(price !== null && el("b", {}, money(price, sign)), old !== null && small(`was ${money(old, sign)}`)),
    cell(badge(EVENT_TONES[event], eventName(event) + move)),
    historyCell(change.title, [change]),
  );
}

// Days are counted back from the newest page, so that an old report still shows what it did.
function isRecent(change) {
  if (filters.since === "") return change.is_latest;
  return filters.since === "all" || change.time >= data.newest - filters.since * DAY;
}

function changeNote(found) {
  if (changes.length === 0) return "No change so far. Save the same listings another day and run again.";
  const isCut = (kind) => kind.length >= data.changesOfAKind && isRecent(kind.at(-1));
  if ([...groupBy(changes, (change) => change.event).values()].some(isCut)) {
    return `The report holds the newest ${whole(data.changesOfAKind)} of each kind. fiex changes lists them all.`;
  }
  return found.length === 0 ? "No change fits the filters." : "";
}

function showChanges() {
  const text = (change) => `${change.title} ${collectionsByName.get(change.collection)?.store ?? ""} ${change.collection}`;
  const found = changes.filter(
    (change) => isRecent(change) && [change.event, ""].includes(filters.event) && isFound(change, text),
  );
  const kinds = groupBy(found, (change) => change.event);
  showList(find("#change-list"), found, changeRow, 7);
  find("#change-count").textContent = Object.keys(EVENT_TONES)
    .filter((event) => kinds.has(event))
    .map((event) => `${whole(kinds.get(event).length)} ${eventName(event)}`)
    .join(" · ");
  find("#change-note").textContent = changeNote(found);
}
