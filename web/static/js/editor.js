// The submit form: a code editor, a draft that is kept, and runs without a reload.
import { loadCodeMirror, loadMode } from "./libraries.js";

/**
 * @typedef {object} Controls
 * @property {HTMLTextAreaElement} source
 * @property {HTMLSelectElement} language
 * @property {HTMLInputElement} file
 */

/**
 * Text from the server, such as a refused form's, comes before the draft.
 * @param {string} key
 * @param {Controls} controls
 * @returns {() => void} Saves the draft.
 */
function keepDraft(key, { source, language }) {
  // Storage can be full or switched off. The form works without it.
  try {
    const draft = JSON.parse(localStorage.getItem(key) ?? "null");
    if (draft && source.value === "") {
      source.value = draft.source;
      language.value = [...language.options].some(({ value }) => value === draft.language) ? draft.language : language.value;
    }
  } catch {}
  return () => {
    try {
      localStorage.setItem(key, JSON.stringify({ source: source.value, language: language.value }));
    } catch {}
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {Controls} controls
 * @param {() => void} changed
 */
async function attachEditor(form, { source, language }, changed) {
  await loadCodeMirror();
  const submit = () => form.requestSubmit();
  const editor = CodeMirror.fromTextArea(source, {
    theme: "gavel",
    lineNumbers: true,
    indentUnit: 4,
    matchBrackets: true,
    screenReaderLabel: source.getAttribute("aria-label"),
    extraKeys: {
      "Ctrl-Enter": submit,
      "Cmd-Enter": submit,
      "Tab": () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
      "Shift-Tab": () => editor.execCommand("indentLess"),
    },
  });
  editor.getScrollerElement().tabIndex = 0;  // A region that scrolls must be within the keyboard's reach.
  let leaving = false;
  editor.on("keydown", (_, event) => {
    Object.assign(event, { codemirrorIgnore: leaving && event.key === "Tab" });
    leaving = event.key === "Escape" || (leaving && event.key === "Shift");
  });
  editor.on("change", () => {
    editor.save();
    changed();
  });
  const applyMode = async () => {
    const mime = () => language.selectedOptions[0]?.dataset.mode ?? "";
    await loadMode(mime());
    editor.setOption("mode", mime());
  };
  language.addEventListener("change", applyMode);
  await applyMode();
}

/**
 * A chosen file is sent in place of the editor's text, untouched.
 * @param {HTMLFormElement} form
 * @param {Controls} controls
 */
function watchFile(form, { file, language }) {
  const remove = /** @type {HTMLElement} */ (form.querySelector("#remove-file"));
  const update = () => {
    const name = file.files?.[0]?.name.toLowerCase() ?? "";
    form.classList.toggle("has-file", name !== "");
    remove.hidden = name === "";
    const fitting = [...language.options].filter((option) =>
      option.dataset.extensions?.split(" ").some((extension) => name.endsWith(extension)));
    if (fitting.length > 0 && !fitting.some(({ selected }) => selected)) {
      language.value = fitting[0].value;
      language.dispatchEvent(new Event("change"));
    }
  };
  file.addEventListener("change", update);
  window.addEventListener("pageshow", update);
  remove.addEventListener("click", () => {
    file.value = "";
    update();
    file.focus();
  });
}

/** @param {HTMLFormElement} form */
function handleSending(form) {
  const result = /** @type {HTMLElement} */ (form.querySelector("#run-result"));
  /** @type {(className: string, textContent?: string) => void} */
  const say = (className, textContent) => {
    result.replaceChildren(document.createElement("div"));
    result.firstElementChild?.append(Object.assign(document.createElement("div"), { className, textContent }));
    result.scrollIntoView({ block: "nearest" });
  };
  let running = false;
  let wholePage = false;

  /** @type {(button: HTMLButtonElement, body: FormData) => Promise<void>} */
  const run = async (button, body) => {
    body.set(button.name, button.value);
    say("verdict judging", form.dataset.running);
    const response = await fetch(button.formAction, { method: "POST", body, headers: { "X-Fragment": "run" } });
    if (response.headers.has("X-Fragment")) {
      result.innerHTML = await response.text();
      result.scrollIntoView({ block: "nearest" });
    } else {
      // Something larger is wrong, such as an ended session, and the server has a page for it.
      wholePage = true;
      form.requestSubmit(button);
      wholePage = false;
    }
  };

  form.addEventListener("submit", (event) => {
    const body = new FormData(form);
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    if (new Blob([...body.values()]).size > Number(form.dataset.maxBytes)) {
      event.preventDefault();
      say("notice error", form.dataset.tooLarge);
    } else if (button?.name === "run" && !wholePage) {
      event.preventDefault();
      if (!running) {
        running = true;
        run(button, body).catch(() => say("notice error", form.dataset.offline)).finally(() => (running = false));
      }
    }
  });
}

const form = document.querySelector("form.editor");
if (form instanceof HTMLFormElement) {
  const controls = /** @type {Controls} */ (/** @type {unknown} */ (form.elements));
  const saveDraft = keepDraft(`draft/${form.dataset.draft}`, controls);
  controls.source.addEventListener("input", saveDraft);
  controls.language.addEventListener("change", saveDraft);
  watchFile(form, controls);
  handleSending(form);
  attachEditor(form, controls, saveDraft);
}
