// Steps through a recorded run without reloading, and keeps the current line in view.
import { followSteps, takeRegions } from "./stepping.js";

const slider = document.querySelector(".watch-bar [name=step]");

/**
 * Scrolls only its own box, and only when it is out of sight.
 * @param {Element | null} part
 */
function bringIntoView(part) {
  const box = part?.closest("pre, .watch-calls");
  if (part && box) {
    const offset = part.getBoundingClientRect().bottom - box.getBoundingClientRect().top;
    if (offset < part.getClientRects()[0].height || offset > box.clientHeight) {
      box.scrollTop += offset - box.clientHeight / 2;
    }
  }
}

function bringNewsIntoView() {
  document.querySelectorAll("#now, .watch-streams .fresh").forEach(bringIntoView);
  bringIntoView(document.querySelector(".watch-calls .changed"));
}

/**
 * The code stays where it can, and so keeps its colours and its place.
 * @param {Document} page
 */
function showLine(page) {
  const [code, next] = [document, page].map((each) => /** @type {HTMLElement} */ (each.querySelector(".watch-code")));
  if (code.dataset.file !== next.dataset.file) {
    code.replaceWith(next);
    return;
  }
  const now = [...next.querySelectorAll(".line")].findIndex((line) => line.id === "now");
  code.querySelectorAll(".line").forEach((line, index) => {
    if (line.classList.toggle("marked", index === now)) {
      line.id = "now";
    } else {
      line.removeAttribute("id");
    }
  });
}

if (slider instanceof HTMLInputElement) {
  let isSliding = false;
  const go = followSteps((page) => {
    showLine(page);
    takeRegions(page, ["watch-views", "watch-variables", "watch-streams", "watch-status"]);
    // The buttons stay, so that one keeps the focus.
    for (const link of page.querySelectorAll("[data-step]")) {
      const own = document.querySelector(`[data-step="${link.getAttribute("data-step")}"]`);
      own?.setAttribute("href", link.getAttribute("href") ?? "");
    }
    if (!isSliding) {
      slider.value = page.querySelector("[name=step]")?.getAttribute("value") ?? "";
    }
    bringNewsIntoView();
  });
  // While one step loads, only the latest position of the slider waits.
  slider.addEventListener("input", () => {
    if (!isSliding) {
      isSliding = true;
      go(() => {
        isSliding = false;
        const address = new URL(location.href);
        address.searchParams.set("step", slider.value);
        return address.href;
      });
    }
  });
  bringNewsIntoView();
}
