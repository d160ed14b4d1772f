// Ties a page to the user for whom it was made: once she has logged out, no tab and no history entry shows it.

export const { owner } = document.body.dataset;

/** Who used this browser last, as Context::announce_viewer and Context::log_out tell it. */
export const presentUser = () => /\bgavel_user=([\w-]+)/.exec(document.cookie)?.[1];

function leaveIfAnothers() {
  if (owner && (presentUser() ?? owner) !== owner) {
    document.body.replaceChildren();
    location.replace("/");
  }
}

// Logging in or out always loads a page, which tells the other tabs.
const tabs = new BroadcastChannel("page-loaded");
tabs.addEventListener("message", leaveIfAnothers);
tabs.postMessage("");
window.addEventListener("pageshow", leaveIfAnothers);
document.addEventListener("visibilitychange", () => document.hidden || leaveIfAnothers());

// A browser keeps a posted password with the history entry, and sends it again on a reload.
if (document.body.dataset.historyEntry) {
  history.replaceState(null, "", document.body.dataset.historyEntry);
}

// It also keeps what was typed, and would put it into the next user's page after Back.
document.addEventListener("input", ({ target }) => {
  if (owner) {
    /** @type {Element} */ (target).closest("form")?.setAttribute("autocomplete", "off");
  }
}, { capture: true });

/**
 * Posts as the page's owner, and as nobody else. The form that logs out has the fields that prove who she is.
 * @param {string} address
 * @param {Record<string, string>} fields
 * @returns {Promise<number>} The status, or 0 if there was no reply.
 */
export async function postAsOwner(address, fields) {
  const proof = document.getElementById("log-out");
  if (!(proof instanceof HTMLFormElement) || presentUser() !== owner) {
    return 0;
  }
  const body = new FormData(proof);
  body.delete("once");
  Object.entries(fields).forEach(([name, value]) => body.set(name, value));
  // Such a request outlives its page, but browsers refuse one of over 64 KiB.
  const keepalive = new Blob(Object.values(fields)).size < 48 * 1024;
  return fetch(address, { method: "POST", body, keepalive, redirect: "manual" }).then(({ status }) => status, () => 0);
}
