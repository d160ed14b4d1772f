// Scrolls a board that is longer than the screen slowly down, and then starts again from the top.

const PAUSE_MS = 8000;
const STEP_MS = 30;

const board = /** @type {HTMLElement} */ (document.querySelector(".board-wrap"));
let restingUntil = performance.now() + PAUSE_MS;

function rest() {
  restingUntil = performance.now() + PAUSE_MS;
}

function atEnd() {
  return board.scrollTop + board.clientHeight >= board.scrollHeight - 1;
}

function scroll() {
  if (performance.now() < restingUntil) {
    return;
  }
  if (atEnd()) {
    board.scrollTo({ top: 0, behavior: "smooth" });
    rest();
    return;
  }
  board.scrollTop += 1;
  if (atEnd()) {
    rest();
  }
}

for (const event of ["wheel", "pointerdown", "keydown"]) {
  document.addEventListener(event, rest, { passive: true });
}
document.getElementById("full-screen")?.addEventListener("click", () => {
  return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
});
setInterval(scroll, STEP_MS);

export {};
