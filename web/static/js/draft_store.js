// Where drafts live: on the server, which hands them back with each page. The browser holds one only on its way there.
import { owner, postAsOwner, presentUser } from "./owner.js";

/**
 * @typedef {object} Entry
 * @property {string} place Tells the form from all others.
 * @property {string} page
 * @property {string} problem
 * @property {string} exam
 * @property {number} at When it was typed, by the server's clock.
 * @property {string} text Empty once the draft is dropped.
 * @property {number} [withheldBefore] Its page did not show an older one, which the server therefore keeps.
 * @property {boolean} [sending] Its form is being sent, and a later page learns whether to drop it.
 * @property {boolean} [local] It is not for the server.
 * @property {number} [deliveredAt]
 */

const PREFIX = "unsent/";
const SEND_DELAY_MS = 5000;
// For one that the next page needs. Any other goes as soon as the server has it.
const KEPT_AFTER_DELIVERY_MS = 60 * 1000;
const KEPT_UNDELIVERED_MS = 14 * 24 * 3600 * 1000;

/** @type {{now: number, since: number, withheldBefore: number, page: string, problem: string, exam: string, saved: Record<string, {at: number, text: string}>}} */
const given = JSON.parse(document.body.dataset.drafts ?? `{"saved": {}}`);
const clockOffset = given.now - Date.now();
const serverTime = () => Date.now() + clockOffset;
const ownPrefix = `${PREFIX}${owner}/`;
// An exam has drafts of its own. So has a page that may not show her earlier ones, and must not replace them.
const pagePrefix = `${ownPrefix}${given.withheldBefore ? `*${given.withheldBefore}` : given.exam}/`;

// Storage can be full or switched off. What it would not take waits here.
/** @type {Map<string, Entry>} */
const overflow = new Map();

/** @type {(prefix: string) => string[]} */
function keysWith(prefix) {
  const keys = new Set(overflow.keys());
  try {
    Object.keys(localStorage).forEach((key) => keys.add(key));
  } catch {}
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** @type {(key: string) => Entry | undefined} */
function read(key) {
  try {
    return overflow.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {Entry} [entry] Without one, the key is removed.
 */
function write(key, entry) {
  overflow.delete(key);
  try {
    localStorage.removeItem(key);
    if (entry && presentUser() === owner) {
      localStorage.setItem(key, JSON.stringify(entry));
    }
  } catch {
    entry && overflow.set(key, entry);
  }
}

// The next page may have been rendered before a draft arrived.
let leaving = false;

/** @param {string} key */
async function deliver(key) {
  const entry = read(key);
  if (!entry || entry.local || entry.deliveredAt) {
    return;
  }
  const { place, page, problem, exam, at, text, withheldBefore = 0 } = entry;
  const status = await postAsOwner("/drafts", { place, page, problem, exam, at: String(at), text, withheld_before: String(withheldBefore) });
  if (read(key)?.at !== at) {
    return;
  } else if (status === 200) {
    write(key, leaving || entry.sending ? { ...entry, deliveredAt: serverTime() } : undefined);
  } else if (status === 413 || status === 422) {
    write(key, { ...entry, local: true });
  }
}

/** @type {number | undefined} */
let timer;

function deliverAll() {
  clearTimeout(timer);
  timer = undefined;
  return Promise.all(keysWith(ownPrefix).map(deliver));
}

/**
 * Any tab may deliver a waiting draft and remove it from the storage, so the page keeps a copy.
 * @param {string} place
 */
function latestAt(place) {
  const waiting = read(pagePrefix + place);
  if (waiting && waiting.at >= (given.saved[place]?.at ?? (waiting.page === given.page ? given.since : 0))) {
    given.saved[place] = waiting;
  }
  return given.saved[place];
}

/** @type {(key: string, entry: Entry) => void} */
function enqueue(key, entry) {
  const earlier = Math.max(read(key)?.at ?? 0, given.saved[entry.place]?.at ?? 0);
  write(key, { ...entry, at: Math.max(serverTime(), earlier + 1), deliveredAt: undefined });
  latestAt(entry.place);
  leaving = false;
  timer ??= setTimeout(deliverAll, SEND_DELAY_MS);
}

/** @type {(place: string) => {at: number, text: string} | undefined} */
export function loadDraft(place) {
  const latest = latestAt(place);
  return latest?.text ? latest : undefined;
}

/** Those that may have a draft. */
export function knownPlaces() {
  return [...new Set([...Object.keys(given.saved), ...keysWith(pagePrefix).map((key) => key.slice(pagePrefix.length))])];
}

/**
 * @param {string} place
 * @param {string} text Empty drops the draft.
 */
export function storeDraft(place, text, { local = false, sending = false } = {}) {
  if (text !== (loadDraft(place)?.text ?? "")) {
    const { page, problem, exam, withheldBefore } = given;
    enqueue(pagePrefix + place, { place, page, problem, exam, at: 0, text, withheldBefore, local, sending });
  }
}

/**
 * Those of any page that the browser still holds.
 * @param {(text: string) => string} revise
 */
export function reviseRecentDrafts(revise) {
  for (const key of keysWith(ownPrefix)) {
    const entry = read(key);
    if (entry?.text && revise(entry.text) !== entry.text) {
      enqueue(key, { ...entry, text: revise(entry.text), sending: false });
    }
  }
}

// Up to release 0.3, drafts lived only here. Her code goes to the server, where any draft is newer.
function adoptStoredCode() {
  const { viewer } = document.body.dataset;
  for (const key of keysWith(`draft/${viewer}/`)) {
    const problem = key.slice(`draft/${viewer}/`.length);
    const [place, text] = [`code ${problem}`, JSON.stringify(read(key))];
    write(`${ownPrefix}/${place}`, read(`${ownPrefix}/${place}`) ?? { place, page: `/problems/${problem}`, problem, exam: "", at: 1, text });
    write(key);
  }
  keysWith(`draft/${viewer} `).forEach((key) => write(key));
}

/** Delivers what earlier pages could not, and clears away what is delivered or another user's. */
export function tidyDrafts() {
  const user = presentUser();
  keysWith(PREFIX).filter((key) => user && !key.startsWith(`${PREFIX}${user}/`)).forEach((key) => write(key));
  if (!given.now || user !== owner) {
    return;
  }
  for (const key of keysWith(ownPrefix)) {
    const { at = 0, deliveredAt, local } = read(key) ?? {};
    if (deliveredAt ? given.now - deliveredAt > KEPT_AFTER_DELIVERY_MS : local && given.now - at > KEPT_UNDELIVERED_MS) {
      write(key);
    }
  }
  adoptStoredCode();
  knownPlaces().forEach(latestAt);
  deliverAll();
}

document.addEventListener("visibilitychange", deliverAll);
window.addEventListener("beforeunload", () => (leaving = true));
window.addEventListener("pagehide", deliverAll);
window.addEventListener("online", deliverAll);

document.getElementById("log-out")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  await deliverAll();
  const keys = keysWith(ownPrefix);
  if (!keys.map(read).some((entry) => entry?.text && !entry.deliveredAt) || confirm(document.body.dataset.draftUnsaved)) {
    keys.forEach((key) => write(key));
    /** @type {HTMLFormElement} */ (event.target).submit();
  }
});

export const { problem } = given;
