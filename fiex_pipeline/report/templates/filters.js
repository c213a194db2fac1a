// The filters. They are kept in the address, after "#", so that they survive a reload and can be bookmarked.

const controls = [...document.querySelectorAll("[data-filter]")];
const filters = {}; // each control's value, by its id

const inCollection = (name) => filters.collection === "" || filters.collection === name;
const inMarket = (market) => filters.currency === "" || filters.currency === market;

function isFound(row, textOf) {
  if (!inCollection(row.collection) || !inMarket(row.market)) return false;
  return filters.words.every((word) => (row.searchText ??= fold(textOf(row))).includes(word));
}

function readControls() {
  for (const { id, value } of controls) filters[id] = value;
  filters.words = fold(filters.search).split(/\s+/).filter(Boolean);
  find("#clear").hidden = controls.every(({ value }) => value === "");
}

function saveControls() {
  const chosen = controls.filter(({ value }) => value !== "").map(({ id, value }) => [id, value]);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
}

function restoreControls() {
  const saved = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) {
    control.value = saved.get(control.id) ?? "";
    if (control.selectedIndex === -1) control.value = ""; // such as a collection that an older report had
  }
}
