// The page on which a problem is written: the statement's live preview, and its pictures.
import { typeset } from "./statement.js";

const PAUSE_MS = 250;
const form = /** @type {HTMLFormElement} */ (document.querySelector("#editor"));
const addresses = /** @type {HTMLElement} */ (form.querySelector("#statement")).dataset;
const text = /** @type {HTMLTextAreaElement} */ (form.querySelector("[name=text]"));
const chooser = /** @type {HTMLInputElement} */ (form.querySelector("[name=pictures]"));
const preview = /** @type {HTMLElement} */ (form.querySelector("#preview"));

let latest = 0;
let timer = 0;

/**
 * Null when the server refuses, is away, or the session has ended. Saving then says what is wrong.
 * @param {string | undefined} address
 * @param {URLSearchParams | FormData} body
 */
async function post(address, body) {
  body.set("csrf", String(new FormData(form).get("csrf")));
  const reply = await fetch(address ?? "", { method: "POST", body, headers: { "X-Fragment": "editor" } }).catch(() => null);
  return reply?.ok && reply.headers.has("X-Fragment") ? reply.text() : null;
}

async function refresh() {
  const asked = ++latest;
  const html = await post(addresses.preview, new URLSearchParams({ text: text.value }));
  if (html !== null && asked === latest) {
    preview.innerHTML = html;
    typeset(preview);
  }
}

// A file input holds only the last choice, so the earlier ones are put back beside it.
const unsent = new DataTransfer();

/**
 * They are stored at once, as the text that names them outlives the page and a chosen file does not.
 * @param {File[]} files
 */
async function addPictures(files) {
  for (const file of files) {
    unsent.items.add(file);
    if (!text.value.includes(file.name)) {
      text.setRangeText(`\n\n![](<${file.name}>)\n\n`, text.selectionEnd, text.selectionEnd, "end");
    }
  }
  chooser.files = unsent.files;
  const body = new FormData();
  files.forEach((file) => body.append("pictures", file));
  if (await post(addresses.pictures, body) !== null) {
    for (const file of files) {
      unsent.items.remove([...unsent.files].findIndex(({ name }) => name === file.name));
    }
    chooser.files = unsent.files;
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
