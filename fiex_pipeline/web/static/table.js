// Tables. On a phone each row becomes a small card, and the columns' heads become a row of sort buttons.

import { button, div, el } from "dom";
import { number } from "format";
import { compare } from "lists";
import { param, setParams } from "router";

const ROWS_A_PAGE = 40;

// A column has a `label` and a `cell(row)`. It may have a `kind`, which is its class, and a `sort` name with
// a `by(row)` value. Rows sort within their `group(row)` where values cannot be compared across groups.
// A column that is empty in every row is left out, unless the rows can be sorted by it.
export function table(columns, rows, head = (column) => column.label) {
  const filled = columns.map((column) => ({
    column,
    cells: rows.map((row) => el("td", { class: column.kind, "data-label": column.label }, column.cell(row))),
  }));
  const shown = filled.filter(({ column, cells }) => column.sort || cells.some((cell) => cell.firstChild));
  const heads = shown.map(({ column }) =>
    el("th", { class: column.kind, scope: "col", "aria-sort": order(column) }, head(column)),
  );
  const cellsAt = (at) => shown.map(({ cells }) => cells[at]);
  const body = rows.map((_, at) => el("tr", {}, cellsAt(at)));
  return div("panel", el("table", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, body)));
}

function order({ sort }) {
  return sort && (param("sort") === sort ? "ascending" : param("sort") === `-${sort}` ? "descending" : null);
}

function sortButton(column) {
  const { sort, label, largestFirst } = column;
  const isDescending = order(column) ? order(column) === "ascending" : largestFirst;
  const onclick = () => setParams({ sort: isDescending ? `-${sort}` : sort });
  return sort ? button({ class: "sort", id: `sort-${sort}`, onclick }, label) : el("span", {}, label);
}

// Rows with no value come last in either direction.
function sorted(columns, rows) {
  const column = columns.find(order);
  if (!column) return rows;
  const direction = order(column) === "ascending" ? 1 : -1;
  return rows
    .map((row) => ({ row, value: column.by(row) ?? null, group: column.group?.(row) }))
    .sort(
      (a, b) =>
        (a.value === null) - (b.value === null) ||
        compare(a.group, b.group) ||
        direction * compare(a.value, b.value),
    )
    .map(({ row }) => row);
}

// A view's main table, whose order and page are in the address. Only one page is ever drawn.
export function pagedTable(columns, rows, rowsAPage = ROWS_A_PAGE) {
  const pages = Math.max(1, Math.ceil(rows.length / rowsAPage));
  const page = Math.min(Math.max(1, parseInt(param("page")) || 1), pages);
  const first = (page - 1) * rowsAPage;
  const shown = sorted(columns, rows).slice(first, first + rowsAPage);
  const drawn = table(columns, shown, sortButton);
  drawn.id = "results";
  drawn.tabIndex = -1;
  function turn(step, label) {
    function onclick() {
      setParams({ page: String(page + step) });
      document.getElementById("results").focus({ preventScroll: true });
      document.getElementById("results").scrollIntoView();
    }
    return button({ disabled: page + step < 1 || page + step > pages, onclick }, label);
  }
  const range = `${number(first + 1)} to ${number(first + shown.length)} of ${number(rows.length)}`;
  return [drawn, pages > 1 && div("pager", turn(-1, "Previous"), range, turn(1, "Next"))];
}
