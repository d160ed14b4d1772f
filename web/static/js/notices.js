// Keeps a user's notices up to date, and lets her dismiss an answer or an announcement.
import { replaceRegion } from "./live.js";
import { owner, postAsOwner, presentUser } from "./owner.js";

// Asked for, because a second stream for every open page would halve the pages that a server can hold.
const REFRESH_MS = 5000;
const CONTEST_REFRESH_MS = 30000;
const VISITORS_KEY = "dismissed-news";

/** The server remembers a user's. A visitor's last as long as the tab. */
const dismissed = new Set(owner ? [] : sessionStorage.getItem(VISITORS_KEY)?.split(","));

function hideDismissed() {
  for (const item of document.querySelectorAll("[data-news]")) {
    if (dismissed.has(item.getAttribute("data-news") ?? "")) {
      item.setAttribute("hidden", "");
    }
  }
}

document.addEventListener("click", ({ target }) => {
  const key = target instanceof Element && target.closest("[data-dismiss]")?.parentElement?.dataset.news;
  if (key) {
    dismissed.add(key);
    hideDismissed();
    const [id, answered_at] = key.split(" ");
    owner ? postAsOwner("/notices/dismiss", { id, answered_at }) : sessionStorage.setItem(VISITORS_KEY, [...dismissed].join());
  }
});
document.addEventListener("region", hideDismissed);
hideDismissed();

/** @type {Record<string, string>} */
const shown = {};

async function refresh() {
  if (document.hidden || !owner || presentUser() !== owner) {
    return;
  }
  const query = new URLSearchParams({ work: document.getElementById("notices")?.dataset.work ?? "" });
  const regions = await fetch(`/notices/news?${query}`).then((reply) => reply.json()).catch(() => ({}));
  for (const [id, html] of Object.entries(regions)) {
    // A screen reader would read an unchanged notice out again.
    if (html !== (shown[id] ?? document.getElementById(id)?.innerHTML) && presentUser() === owner) {
      replaceRegion(id, html);
    }
    shown[id] = html;
  }
}

document.addEventListener("visibilitychange", refresh);
// A contest's own news comes by its stream, and its entrants are many.
setInterval(refresh, document.getElementById("contest-clock") ? CONTEST_REFRESH_MS : REFRESH_MS);
