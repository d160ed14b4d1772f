// Plays the partial explain/players, and marks the line that an explanation names.

const STEP_MS = 550;

/** @type {WeakMap<Element, number>} The timer of each player that is playing. */
const timers = new WeakMap();

/** @param {Element} player */
function preload(player) {
  player.querySelectorAll("img").forEach((image) => { image.loading = "eager"; });
}

/**
 * @param {Element} player
 * @param {HTMLElement} button
 */
function togglePlaying(player, button) {
  const label = button.textContent ?? "";
  button.textContent = button.dataset.otherLabel ?? "";
  button.dataset.otherLabel = label;
  if (button.classList.toggle("icon-play")) {
    clearInterval(timers.get(player));
    timers.delete(player);
    return;
  }
  const steps = [...player.querySelectorAll("input")];
  const following = () => steps[steps.findIndex((step) => step.checked) + 1];
  if (!following()) {
    steps[0].checked = true;
  }
  timers.set(player, setInterval(() => {
    (following() ?? steps[0]).checked = true;
    if (!following()) {
      togglePlaying(player, button);
    }
  }, STEP_MS));
}

for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, ({ target }) => {
    const player = target instanceof Element && target.closest(".player");
    if (player) {
      preload(player);
    }
  });
}

document.addEventListener("click", ({ target }) => {
  const player = target instanceof Element && target.closest(".player");
  const button = player && player.querySelector("[data-play]");
  // Choosing a step by hand ends the playing too.
  if (player && button instanceof HTMLElement && (target === button || (target.matches("input") && timers.has(player)))) {
    togglePlaying(player, button);
  }
});

function markFaultyLine() {
  const line = document.querySelector("[data-fault-line]")?.getAttribute("data-fault-line");
  document.querySelector(".source .marked")?.classList.remove("marked");
  document.getElementById(`L${line}`)?.classList.add("marked");
}

document.addEventListener("region", markFaultyLine);
markFaultyLine();
