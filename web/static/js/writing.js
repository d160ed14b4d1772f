// The page on which a problem is written: the statement's live preview, with pictures that are not saved yet.
import { typeset } from "./statement.js";

const PAUSE_MS = 250;
const form = /** @type {HTMLFormElement} */ (document.querySelector("#statement"));
const text = /** @type {HTMLTextAreaElement} */ (form.querySelector("[name=text]"));
const chooser = /** @type {HTMLInputElement} */ (form.querySelector("[name=pictures]"));
const preview = /** @type {HTMLElement} */ (form.querySelector("#preview"));

/** @type {Map<string, string>} Data addresses, by file name. */
const unsaved = new Map();
let latest = 0;
let timer = 0;

async function refresh() {
  const asked = ++latest;
  const body = new URLSearchParams({ csrf: String(new FormData(form).get("csrf")), text: text.value });
  // When the server is away or the session has ended, the last preview stays. Saving says what is wrong.
  const reply = await fetch(form.dataset.preview ?? "", { method: "POST", body, headers: { "X-Fragment": "preview" } }).catch(() => null);
  const html = reply?.ok && reply.headers.has("X-Fragment") ? await reply.text() : null;
  if (html === null || asked !== latest) {
    return;
  }
  // In a template, nothing is fetched until the addresses are right.
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const picture of fresh.querySelectorAll("img")) {
    const address = picture.getAttribute("src") ?? "";
    const name = [...unsaved.keys()].find((each) => address.endsWith(`/${encodeURI(each)}`));
    picture.setAttribute("src", unsaved.get(name ?? "") ?? address);
  }
  preview.replaceChildren(fresh);
  typeset(preview);
}

/** @type {(file: File) => Promise<string>} */
const dataAddress = (file) => new Promise((resolve) => {
  const reader = new FileReader();
  reader.addEventListener("loadend", () => resolve(String(reader.result)));
  reader.readAsDataURL(file);
});

// A file input holds only the last choice, so the earlier ones are put back beside it.
const chosen = new DataTransfer();

/** @param {File[]} files */
async function addPictures(files) {
  for (const file of files) {
    const earlier = [...chosen.files].findIndex(({ name }) => name === file.name);
    if (earlier >= 0) {
      chosen.items.remove(earlier);
    }
    chosen.items.add(file);
  }
  chooser.files = chosen.files;
  for (const file of files) {
    unsaved.set(file.name, await dataAddress(file));
    if (!text.value.includes(file.name)) {
      text.setRangeText(`\n\n![](<${file.name}>)\n\n`, text.selectionEnd, text.selectionEnd, "end");
    }
  }
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

text.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
});
chooser.addEventListener("change", () => addPictures([...chooser.files ?? []]));

/** @type {(event: Event, data: DataTransfer | null, rename: boolean) => void} */
function takePictures(event, data, rename) {
  const files = [...data?.files ?? []].filter(({ type }) => type.startsWith("image/"));
  if (files.length > 0) {
    event.preventDefault();
    addPictures(files.map((file) => (rename ? new File([file], `${Date.now()}-${file.name}`, { type: file.type }) : file)));
  }
}
text.addEventListener("drop", (event) => takePictures(event, event.dataTransfer, false));
// Every screenshot is called image.png. Text copied from a word processor brings a picture of itself, which is not meant.
text.addEventListener("paste", (event) => event.clipboardData?.types.includes("text/plain") || takePictures(event, event.clipboardData, true));

// Compiling and solving take a while.
document.addEventListener("submit", ({ submitter, defaultPrevented }) => {
  if (submitter && !defaultPrevented) {
    submitter.classList.add("icon-spinner");
    addEventListener("pageshow", () => submitter.classList.remove("icon-spinner"), { once: true });
  }
});
