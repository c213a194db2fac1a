// The watches, with buttons to check, pause and remove them.

import { act, ask, showErrorIn } from "app/api";
import { data } from "data";
import { button, div, el, empty, heading, link, note, quoted, replace, section } from "dom";
import { counted } from "format";
import { address, live } from "router";
import { pagedTable, table } from "table";
import { watchColumns } from "views/health";

function actions(watch, errors) {
  const { folder, url } = watch;
  function action(name, label, id = name) {
    function onclick() {
      if (name === "remove" && !confirm(`Stop watching ${url}? Its price history is kept.`)) return;
      act("watch/act", { action: name, folder, url }).catch(showErrorIn(errors));
    }
    return button(
      { class: "link", id: `${id} ${folder} ${url}`, "aria-label": `${label} ${url}`, onclick },
      label,
    );
  }
  const toggle = watch.status === "paused" ? action("resume", "Resume", "pause") : action("pause", "Pause");
  return div("row-actions", action("check", "Check"), toggle, action("remove", "Remove"));
}

function alerts(rules) {
  const columns = [
    { label: "Condition", kind: "wide", cell: ({ when }) => el("code", {}, when) },
    { label: "Folder", cell: ({ folder }) => quoted(folder) },
  ];
  return (
    rules.length > 0 &&
    section("Alerts", null, table(columns, rules), note("To change one, edit that folder's fiex.yaml."))
  );
}

function draw() {
  if (data.watches.length === 0) {
    return [
      heading("Watches"),
      empty(
        "Nothing is watched yet",
        note("FIEX checks a watched address every day."),
        link(address("add"), "Watch a page"),
      ),
    ];
  }
  const [errors, rules] = [div(), div()];
  ask("alerts").then((found) => replace(rules, alerts(found)), showErrorIn(rules));
  const columns = [
    ...watchColumns((watch) => `every ${watch.every ?? "day"}`),
    { label: "Actions", kind: "actions", cell: (watch) => actions(watch, errors) },
  ];
  const about = `${counted(data.watches.length, "address", "addresses")}, checked while this app runs`;
  return [heading("Watches", about), errors, live(() => pagedTable(columns, data.watches)), rules];
}

export const watches = { tab: "Watches", draw };
