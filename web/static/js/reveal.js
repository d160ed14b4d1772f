// Steps through the reveal without reloading, and slides each row to its new place.
import { followSteps, takeRegions } from "./stepping.js";

const SLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700;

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
  takeRegions(page, ["reveal-rows", "reveal-outcome", "reveal-controls"]);
  scrollToNext();
  const moves = rows().map((row) => {
    const top = row.getBoundingClientRect().top;
    return { row, distance: (before.get(row.getAttribute("data-key")) ?? top) - top };
  });
  for (const { row, distance } of moves.filter((move) => move.distance !== 0)) {
    row.animate({ transform: [`translateY(${distance}px)`, "none"] }, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
}

followSteps(show);
scrollToNext();
