// Calls to the app's server, and the status that it reports.

import { data, loadData } from "data";
import { notice, quoted, replace } from "dom";

const POLL_WHEN_BUSY = 500;
const POLL_WHEN_IDLE = 4000;

export let status = null;
const listeners = [];
let timer = null;
let polling = Promise.resolve();

async function call(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("The app has stopped. Start it again with: fiex app");
  });
  if (response.ok) return response;
  throw new Error(
    response.status === 400 ? (await response.json()).error : "The app met a fault. Its terminal says which.",
  );
}

export const ask = async (path, params = {}) => (await call(`${path}?${new URLSearchParams(params)}`)).json();

export async function send(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return (await call(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

// An action that changes files. It resolves once the status shows the change.
export const act = (path, body) => send(path, body).then(poll);

// A listener is told whether anything that the views show has changed.
export const onStatus = (listener) => listeners.push(listener);

async function readStatus() {
  const shown = (one) => JSON.stringify([one?.version, one?.watches, one?.health, one?.to_review]);
  const before = status;
  try {
    const now = await ask("status");
    if (now.version !== before?.version) loadData(await (await call("data")).text());
    Object.assign(data, { watches: now.watches, health: now.health });
    status = now;
  } catch (error) {
    status = { ...before, job: {}, is_waiting: false, problems: [error.message] };
  }
  for (const listener of listeners) listener(shown(status) !== shown(before));
  clearTimeout(timer);
  timer = setTimeout(poll, isBusy() || data?.isWhole === false ? POLL_WHEN_BUSY : POLL_WHEN_IDLE);
}

// One at a time, so that an old answer never replaces a newer one.
export const poll = () => (polling = polling.then(readStatus, readStatus));
export const isBusy = () => status.job.is_running || status.is_waiting;

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const showErrorIn = (holder) => (error) =>
  replace(holder, notice("fail", quoted(sentence(error.message))));
