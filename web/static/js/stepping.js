// Follows a page's links to its other steps without reloading, by click or by key. Each such link has `data-step`.

/** @type {Record<string, string | undefined>} A presenter's remote sends the page keys. */
const STEP_OF_KEY = { " ": "next", ArrowRight: "next", PageDown: "next", ArrowLeft: "previous", PageUp: "previous" };
const MOST_WAITING = 3;

/**
 * @param {Document} page
 * @param {string[]} ids Of the elements whose contents to take from it.
 */
export function takeRegions(page, ids) {
  for (const id of ids) {
    document.getElementById(id)?.replaceChildren(...page.getElementById(id)?.childNodes ?? []);
  }
}

/**
 * @param {(page: Document) => void} show Is given the page of another step.
 * @returns {(address: () => string | null | undefined) => void} Goes to any step. The address is asked for in its turn.
 */
export function followSteps(show) {
  let queue = Promise.resolve();
  let waiting = 0;

  /** @param {string | null | undefined} address */
  async function take(address) {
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

  /** @param {() => string | null | undefined} address */
  function go(address) {
    waiting += 1;
    queue = queue.then(() => take(address())).finally(() => waiting -= 1);
  }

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
      go(() => document.querySelector(`[data-step="${step}"]`)?.getAttribute("href"));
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
  return go;
}
