// The marking page: comments are written and shown under their lines, and sent without leaving the page.
import { onLineClick } from "./source.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("marking"));
const composer = document.getElementById("composer");
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
let sending = false;
let leavesPage = false;

// On a phone, the keyboard would cover the code.
function focusMark() {
  if (!matchMedia("(pointer: coarse)").matches) {
    field("mark").focus({ preventScroll: true });
  }
}

/** @type {(line: Element, element: HTMLElement) => void} */
function putUnder(line, element) {
  let last = line;
  while (last.nextElementSibling?.matches(".comment")) {
    last = last.nextElementSibling;
  }
  // The stylesheet gives whatever has a language the font of prose.
  element.lang = document.documentElement.lang;
  last.after(element);
}

function placeComments() {
  for (const comment of form.querySelectorAll(".line-comments .comment")) {
    const line = document.getElementById(comment.querySelector("a")?.hash.slice(1) ?? "");
    if (line) {
      putUnder(line, /** @type {HTMLElement} */ (comment));
    }
  }
}

function filterUsed() {
  const typed = field("text").value.trim().toLowerCase();
  for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (form.querySelectorAll("[name=used]"))) {
    button.hidden = !button.value.toLowerCase().includes(typed);
  }
  form.querySelector("#used fieldset")?.toggleAttribute("hidden", !form.querySelector("[name=used]:not([hidden])"));
}

function closeComposer() {
  if (composer) {
    document.getElementById("composer-home")?.append(composer);
    form.querySelector(".chosen")?.classList.remove("chosen");
    field("text").value = field("line").value = "";
    field("file").value = field("file").querySelector("option")?.value ?? "";
    // The draft follows.
    field("text").dispatchEvent(new Event("input", { bubbles: true }));
    focusMark();
  }
}

/** @param {Document} page The same student's, as it is now. */
function showComments(page) {
  form.querySelectorAll(".source .comment").forEach((comment) => comment.remove());
  for (const region of form.querySelectorAll(".line-comments, #other-work, #used")) {
    region.replaceChildren(...(page.getElementById(region.id)?.childNodes ?? []));
  }
  placeComments();
}

/**
 * Adds or deletes a comment, and leaves the mark as it is typed. Returns the page that follows, unless it failed.
 * @param {HTMLButtonElement} button
 */
async function send(button) {
  const typed = { step: ["file", "line", "text"], used: ["file", "line"] }[button.name] ?? [];
  const body = new URLSearchParams([[button.name, button.value], ...["csrf", "sender", ...typed].map((name) => [name, field(name).value])]);
  const reply = await fetch(form.getAttribute("action") ?? "", { method: "POST", body }).catch(() => undefined);
  const page = reply?.ok ? new DOMParser().parseFromString(await reply.text(), "text/html") : undefined;
  // When other submissions have come to count, the code on this page is out of date.
  const work = (/** @type {Document} */ of) => [...of.querySelectorAll(".line-comments")].map(({ id }) => id).join();
  if (page && work(page) !== work(document)) {
    closeComposer();
    location.reload();
  }
  return page;
}

form.addEventListener("submit", async (event) => {
  const button = /** @type {HTMLButtonElement} */ (event.submitter);
  if (leavesPage || button.closest(".marking-bar")) {
    return;
  }
  event.preventDefault();
  if (sending) {
    return;
  }
  sending = true;
  const page = await send(button).finally(() => (sending = false));
  if (!page) {
    // The server's own page says what is wrong, and keeps all that was typed.
    leavesPage = true;
    form.requestSubmit(button);
    leavesPage = false;
    return;
  }
  const { scrollY } = window;
  if (button.name !== "delete") {
    closeComposer();
  } else if (!composer?.closest(".source")) {
    focusMark();
  }
  showComments(page);
  window.scrollTo({ top: scrollY });
});

if (composer) {
  onLineClick((line, file, number) => {
    field("file").value = `${line.closest("[data-submission]")?.getAttribute("data-submission")}/${file}`;
    field("line").value = String(number);
    // The line stays under the pointer, though the composer may leave a place above it.
    const { top } = line.getBoundingClientRect();
    putUnder(line, composer);
    window.scrollBy(0, line.getBoundingClientRect().top - top);
    composer.scrollIntoView({ block: "nearest" });
    field("text").focus({ preventScroll: true });
  });
  field("text").addEventListener("input", filterUsed);
  document.getElementById("cancel-comment")?.addEventListener("click", closeComposer);
  composer.addEventListener("keydown", (event) => {
    if (event.isComposing) {
      return;
    }
    if (event.key === "Escape") {
      closeComposer();
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      document.getElementById("add-comment")?.click();
    } else if (event.key === "Enter" && event.target === field("line")) {
      event.preventDefault();
      field("text").focus();
    }
  });
}

placeComments();
focusMark();
if (document.activeElement === field("mark")) {
  field("mark").select();
}
