// The buttons in the header, and the bar below it that shows a check's progress.

import { act, isBusy, onStatus, sentence, status } from "app/api";
import { button, div, el, quoted, replace } from "dom";
import { counted } from "format";
import { address } from "router";

const bar = document.getElementById("activity");
let dismissedJob = 0;
let refusal = null;
let drawn = "";

function running({ is_running: isRunning, step, detail, done, total }) {
  const meter = el("progress", {
    "aria-label": "Progress",
    ...(isRunning && total > 1 && { value: done, max: total }),
  });
  return div(
    "bar info",
    meter,
    el("b", {}, isRunning && step ? step : "About to start"),
    isRunning && quoted(detail),
  );
}

function finished({ number, error, messages = [] }) {
  function onclick() {
    [dismissedJob, refusal] = [number, null];
    show();
  }
  const cause = refusal ?? error;
  const warnings =
    messages.length > 0 &&
    el(
      "details",
      {},
      el("summary", {}, counted(messages.length, "warning")),
      messages.map((text) => el("p", {}, quoted(text))),
    );
  const tone = cause ? "fail" : warnings ? "warn" : "ok";
  return div(
    `bar ${tone}`,
    el("b", {}, quoted(cause ? sentence(cause) : "Up to date")),
    warnings,
    button({ class: "link", onclick }, "Dismiss"),
  );
}

function show() {
  const { job, problems } = status;
  const state = JSON.stringify([job, problems, isBusy(), dismissedJob, refusal]);
  if (state === drawn) return;
  drawn = state;
  const last = isBusy() ? running(job) : (refusal || job.number > dismissedJob) && finished(job);
  replace(
    bar,
    problems.map((text) => div("bar fail", el("b", {}, quoted(sentence(text))))),
    last,
  );
}

function checkNow() {
  refusal = null;
  act("check").catch((error) => {
    refusal = error.message;
    show();
  });
}

export function startActivity() {
  bar.setAttribute("role", "status");
  if (!isBusy() && !status.job.error) dismissedJob = status.job.number; // it ended before this page was opened
  const add = el("a", { class: "button primary", href: address("add") }, "Watch a page");
  replace(document.getElementById("actions"), button({ onclick: checkNow }, "Check now"), add);
  onStatus(show);
  show();
}
