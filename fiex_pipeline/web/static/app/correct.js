// Click the right price or title in a page's text, see what that changes, and save it.
// The selectors that are not yet saved are in the address, so they last from one page to another.

import { act, ask, send, showErrorIn } from "app/api";
import { data } from "data";
import { button, div, el, heading, joined, link, note, notice, quoted, replace, section, small } from "dom";
import { counted, money, number } from "format";
import { collectionAddress } from "offers";
import { address, live, param, setParams } from "router";
import { table } from "table";
import { pageBlocks, pageSummary } from "views/explanation";

const FIELDS = ["price", "title"];
const CHANGES_SHOWN = 50;
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const pending = () => Object.fromEntries(FIELDS.filter(param).map((field) => [field, param(field)]));
const correction = () => ({ collection: param("collection"), page: param("name"), select: pending() });

function changeTable(changes) {
  const moved = (old, now) =>
    old === now ? quoted(now) : [el("del", {}, quoted(old)), " ", el("ins", {}, quoted(now))];
  const price = (offer) => (!offer ? "" : offer.price === null ? "no price" : money(offer.price, offer));
  const elsewhere = (name) =>
    name !== param("name") &&
    small(link(address("page", { collection: param("collection"), name, ...pending() }), quoted(name)));
  const columns = [
    {
      label: "Offer",
      kind: "wide",
      cell: ({ page, before, after }) => [moved(before?.title ?? "", after?.title ?? ""), elsewhere(page)],
    },
    { label: "Price", kind: "number main", cell: ({ before, after }) => moved(price(before), price(after)) },
  ];
  return el(
    "div",
    { class: "changes", tabindex: 0, "aria-label": "Changes" },
    table(columns, changes.slice(0, CHANGES_SHOWN)),
  );
}

function effectOf({ changes, offers, pages, all_pages: allPages }) {
  const lost = changes.filter(
    ({ before, after }) => before && before.price !== null && (after?.price ?? null) === null,
  );
  const where =
    pages < allPages ? `${number(pages)} of its ${counted(allPages, "page")}` : counted(pages, "page");
  return [
    el(
      "p",
      {},
      el(
        "b",
        {},
        changes.length === 0 ? "Nothing would change" : `${counted(changes.length, "offer")} would change`,
      ),
      `, of ${number(offers)} on ${where}.`,
    ),
    lost.length > 0 &&
      notice(
        "warn",
        `${counted(lost.length, "offer")} would have no price. Click the price of one of them too.`,
      ),
    changes.length > 0 && changeTable([...lost, ...changes.filter((change) => !lost.includes(change))]),
  ];
}

function proposal(file, errors) {
  if (Object.keys(pending()).length === 0) return null;
  const effect = div("", note("Trying it…"));
  async function save() {
    const { collection } = correction();
    await act("page/save", correction());
    location.hash = collectionAddress(collection);
  }
  const saveButton = button(
    { class: "button primary", id: "save", disabled: true, onclick: () => save().catch(showErrorIn(errors)) },
    "Save",
  );
  send("page/effect", correction()).then((found) => {
    replace(effect, effectOf(found));
    saveButton.disabled = false;
  }, showErrorIn(effect));
  const selector = (field) => {
    const onchange = ({ target }) => setParams({ [field]: target.value.trim() });
    return el(
      "label",
      {},
      small(`Selector for the ${field}`),
      el("input", { id: `select-${field}`, value: param(field), spellcheck: "false", onchange }),
    );
  };
  const cancel = button({ onclick: () => setParams({ price: "", title: "" }) }, "Cancel");
  return [
    FIELDS.filter(param).map(selector),
    effect,
    div("controls", saveButton, cancel),
    small("It goes into ", el("code", {}, file), ". Older pages are read again."),
  ];
}

// Each block of text is one stop for Tab. Arrow keys move within it, and Enter picks.
function makePickable(blocks, pick) {
  const pickFrom = (piece) => {
    blocks.querySelector(".is-picked")?.classList.remove("is-picked");
    piece.classList.add("is-picked");
    const offer = piece.closest("[data-offer]")?.dataset.offer;
    pick(Number(piece.dataset.node), offer ? Number(offer) : null, piece.dataset.field);
  };
  blocks.classList.add("pickable");
  blocks.onclick = ({ target }) => {
    if (target.dataset.node) pickFrom(target);
  };
  blocks.onkeydown = (event) => {
    const { key, target } = event;
    const pieces = [...(target.closest(".page-text")?.querySelectorAll("[data-node]") ?? [])];
    if (key === "Enter" && target.dataset.node) pickFrom(target);
    else if (pieces.length > 0 && Object.hasOwn(STEPS, key)) {
      event.preventDefault();
      const next = pieces[Math.max(0, pieces.indexOf(target) + STEPS[key])] ?? target;
      next.tabIndex = -1;
      next.focus();
    }
  };
}

function corrector(account, blocks, { panelParts, errors }) {
  let field = "price";
  const choose = (name) =>
    button(
      {
        class: null,
        "aria-pressed": String(name === field),
        onclick: ({ target }) => {
          field = name;
          for (const one of target.parentNode.children)
            one.setAttribute("aria-pressed", String(one === target));
        },
      },
      name === "price" ? "Price" : "Title",
    );
  makePickable(blocks, (node, offer, ownField) => {
    replace(errors);
    send("page/pick", { ...correction(), field: ownField ?? field, node, offer }).then(
      setParams,
      showErrorIn(errors),
    );
  });
  const help = note(
    "Click the right one in the page's text. With the keyboard, use the arrow keys and Enter.",
  );
  return el(
    "aside",
    { class: "panel padded corrector" },
    div("spread", el("h2", {}, "Correct the"), div("segments", FIELDS.map(choose))),
    help,
    errors,
    panelParts,
  );
}

function draw() {
  const holder = div("", notice("info", "Reading the page…"));
  ask("page", { collection: param("collection"), page: param("name") }).then((account) => {
    if (!holder.isConnected) return;
    const [blocks, errors] = [pageBlocks(account), div()];
    const tools = account.has_markup
      ? corrector(account, blocks, {
          errors,
          panelParts: live(() => proposal(account.settings_file, errors)),
        })
      : notice("plain", "This page has no markup, so a selector cannot correct it.");
    const parts = [
      account.has_markup ? div("correcting", tools, blocks) : [tools, blocks],
      section("The page as a whole", null, pageSummary(account)),
    ];
    // Why a page has no offers matters more than its text.
    replace(holder, account.blocks.some((block) => block.offer) ? parts : parts.reverse());
    const offer = document.getElementById(`offer-${param("offer")}`);
    offer?.scrollIntoView({ block: "center" });
    offer?.querySelector(".page-text")?.focus({ preventScroll: true });
  }, showErrorIn(holder));
  return [
    heading(
      "How this page was read",
      joined(quoted(data.storeOf(param("collection"))), quoted(param("name"))),
    ),
    holder,
  ];
}

export const page = { under: "health", holdsWork: true, draw };
