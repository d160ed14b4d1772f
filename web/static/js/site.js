// What every page has: drafts, dates, notices, live regions, copy buttons, menus, confirmations and scrolling by the keyboard.
import "./drafts.js";
import "./moments.js";
import "./notices.js";
import { follow } from "./live.js";

/** @param {string} text */
async function copy(text) {
  if (window.isSecureContext) {
    return navigator.clipboard.writeText(text);
  }
  // A classroom server is often plain HTTP, where browsers have no Clipboard API.
  document.addEventListener("copy", (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }, { once: true });
  document.execCommand("copy");
}

/** @param {Element} button */
async function copyPanel(button) {
  await copy(button.closest(".panel")?.querySelector("pre")?.textContent ?? "");
  if (button.classList.replace("icon-copy", "icon-check")) {
    const label = button.textContent;
    button.textContent = document.body.dataset.copied ?? label;
    setTimeout(() => {
      button.textContent = label;
      button.classList.replace("icon-check", "icon-copy");
    }, 1500);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) {
    return;
  }
  const button = target.closest("[data-copy]");
  if (button) {
    copyPanel(button);
  }
  for (const menu of document.querySelectorAll(".menu[open]")) {
    menu.toggleAttribute("open", menu.contains(target));
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key === "Escape" && menu) {
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  }
});

document.addEventListener("submit", (event) => {
  const question = (event.submitter ?? /** @type {Element} */ (event.target)).closest("[data-confirm]");
  if (question && !confirm(question.getAttribute("data-confirm") ?? "")) {
    event.preventDefault();
  }
});

// Whatever is too wide for the screen scrolls, and only what can take the focus scrolls by the keyboard.
const overflowing = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) {
      target.setAttribute("tabindex", "0");
    }
  }
});

function watchScrollers() {
  overflowing.disconnect();
  document.querySelectorAll(".table-wrap, .board-wrap, main pre").forEach((element) => overflowing.observe(element));
}

document.addEventListener("region", watchScrollers);
watchScrollers();

// A refused form may be far down its page.
document.querySelector("main .notice.error")?.scrollIntoView({ block: "center" });

if (document.body.dataset.live) {
  follow(document.body.dataset.live);
}
