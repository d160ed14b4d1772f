// The browser's end of web/core/live.hpp.

const RETRY_MS = 3000;

/**
 * Replaces an element's content, keeps its <details> as the reader left them, and then fires "region" on it.
 * @param {string} id
 * @param {string} html
 */
export function replaceRegion(id, html) {
  const region = document.getElementById(id);
  if (!region) {
    return;
  }
  const summaries = () => [...region.querySelectorAll("summary")];
  const opened = summaries().filter((summary) => summary.closest("details")?.open).map((each) => each.textContent);
  region.innerHTML = html;
  for (const summary of summaries().filter((each) => opened.includes(each.textContent))) {
    summary.closest("details")?.setAttribute("open", "");
  }
  region.dispatchEvent(new Event("region", { bubbles: true }));
}

/**
 * Holds the stream open only while the page is visible and unfinished, since all tabs share six connections.
 * Each new connection begins with the whole present state, so nothing is missed in between.
 * @param {string} address
 */
export function follow(address) {
  /** @type {EventSource | undefined} */
  let source;
  let finished = false;

  function reconnect() {
    source?.close();
    if (finished || document.hidden) {
      return;
    }
    const current = source = new EventSource(address);
    current.addEventListener("region", ({ data }) => {
      const split = data.indexOf("\n");
      replaceRegion(data.slice(0, split), data.slice(split + 1));
    });
    current.addEventListener("done", () => {
      finished = true;
      current.close();
    });
    current.addEventListener("reload", () => {
      current.close();
      location.reload();
    });
    // Browsers retry a broken connection by themselves, but give up on a refusal such as "busy".
    current.addEventListener("error", () => {
      if (current.readyState === EventSource.CLOSED) {
        setTimeout(reconnect, RETRY_MS * (1 + Math.random()));
      }
    });
  }

  document.addEventListener("visibilitychange", reconnect);
  reconnect();
}
