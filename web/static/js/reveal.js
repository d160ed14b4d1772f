// Steps through the reveal without reloading, and slides each row to its new place.

/** @type {Record<string, string | undefined>} A presenter's remote sends the page keys. */
const STEP_OF_KEY = { " ": "next", ArrowRight: "next", PageDown: "next", ArrowLeft: "previous", PageUp: "previous" };
const SLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700;
const MOST_WAITING = 3;

const board = /** @type {HTMLElement} */ (document.querySelector(".board-wrap"));

function rows() {
  return [...board.querySelectorAll("tr[data-key]")];
}

/** Keeps the row whose turn is next low on the screen, so that there is room to see it rise. */
function scrollToNext() {
  const next = board.querySelector("tr.next");
  board.scrollTop = next instanceof HTMLElement ? next.offsetTop + 3 * next.offsetHeight - board.clientHeight : 0;
}

/** @param {Document} page The page of another step. */
function show(page) {
  const before = new Map(rows().map((row) => [row.getAttribute("data-key"), row.getBoundingClientRect().top]));
  for (const id of ["reveal-rows", "reveal-outcome", "reveal-controls"]) {
    document.getElementById(id)?.replaceChildren(...page.getElementById(id)?.childNodes ?? []);
  }
  scrollToNext();
  const moves = rows().map((row) => {
    const top = row.getBoundingClientRect().top;
    return { row, distance: (before.get(row.getAttribute("data-key")) ?? top) - top };
  });
  for (const { row, distance } of moves.filter((move) => move.distance !== 0)) {
    row.animate({ transform: [`translateY(${distance}px)`, "none"] }, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
}

/** @param {string} step Which of the page's links to follow. */
async function take(step) {
  const address = document.querySelector(`[data-step="${step}"]`)?.getAttribute("href");
  if (!address) {
    return;
  }
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) {
    location.assign(address);
    return;
  }
  show(new DOMParser().parseFromString(await response.text(), "text/html"));
  history.replaceState(null, "", address);
}

let queue = Promise.resolve();
let waiting = 0;

/**
 * Quick presses all count, but a key that was held down does not run on after it is let go.
 * @param {Event} event
 * @param {string | null | undefined} step
 */
function ask(event, step) {
  if (!step) {
    return;
  }
  event.preventDefault();
  if (waiting < MOST_WAITING) {
    waiting += 1;
    queue = queue.then(() => take(step)).finally(() => waiting -= 1);
  }
}

document.addEventListener("click", (event) => {
  ask(event, /** @type {Element} */ (event.target).closest("[data-step]")?.getAttribute("data-step"));
});
document.addEventListener("keydown", (event) => {
  if (!event.altKey && !event.metaKey && !(event.key === " " && event.target instanceof HTMLButtonElement)) {
    ask(event, STEP_OF_KEY[event.key]);
  }
});
scrollToNext();

export {};
