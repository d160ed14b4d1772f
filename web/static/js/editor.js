// The submit form: a code editor, and runs without a reload.
import { loadCodeMirror, loadMode } from "./libraries.js";

/**
 * @typedef {object} Controls
 * @property {HTMLTextAreaElement} source
 * @property {HTMLSelectElement} language
 * @property {HTMLInputElement} file
 */

/**
 * @param {HTMLFormElement} form
 * @param {Controls} controls
 */
async function attachEditor(form, { source, language }) {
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
    if (editor.getValue() !== source.value) {
      editor.save();
      source.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  source.addEventListener("change", () => editor.setValue(source.value));
  const applyMode = async () => {
    const mime = () => language.selectedOptions[0]?.dataset.mode ?? "";
    await loadMode(mime());
    editor.setOption("mode", mime());
  };
  language.addEventListener("change", applyMode);
  await applyMode();
}

/**
 * Chosen files are sent in place of the editor's text, untouched.
 * @param {HTMLFormElement} form
 * @param {Controls} controls
 */
function watchFile(form, { file, language }) {
  const remove = /** @type {HTMLElement} */ (form.querySelector("#remove-file"));
  const update = () => {
    const name = file.files?.[0]?.name.toLowerCase() ?? "";
    form.classList.toggle("has-file", name !== "");
    remove.hidden = name === "";
    // While a file is chosen the menu is the file's, and the editor's text keeps its own language.
    const { draftValue = language.value } = language.dataset;
    if (name !== "") {
      language.dataset.draftValue = draftValue;
    } else if ("draftValue" in language.dataset) {
      delete language.dataset.draftValue;
      language.value = draftValue;
      language.dispatchEvent(new Event("change"));
    }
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

/**
 * While she has written nothing of her own, the editor holds the starter code of the chosen language.
 * @param {Controls} controls
 */
function keepStarter({ source, language }) {
  const starters = new Set([...language.options].map((option) => option.dataset.starter?.trim()));
  const refill = () => {
    const starter = language.selectedOptions[0]?.dataset.starter ?? "";
    const text = source.value.trim();
    if (text !== starter.trim() && (text === "" || starters.has(text))) {
      source.value = starter;
      source.dispatchEvent(new Event("change"));
    }
  };
  language.addEventListener("change", refill);
  source.addEventListener("change", refill);  // A restored draft may be empty.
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

  /** @param {HTMLButtonElement | null} button */
  const sendWholePage = (button) => {
    wholePage = true;
    form.requestSubmit(button);
    wholePage = false;
  };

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
      sendWholePage(button);
    }
  };

  form.addEventListener("submit", async (event) => {
    if (wholePage) {
      return;
    }
    const body = new FormData(form);
    const content = new Blob([...body.values()]);
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    event.preventDefault();
    if (content.size > Number(form.dataset.maxBytes)) {
      say("notice error", form.dataset.tooLarge);
    } else if (!(await content.arrayBuffer().catch(() => null))) {
      // A browser will not read a file that was saved again after it was chosen.
      say("notice error", form.dataset.fileChanged);
    } else if (button?.name !== "run") {
      sendWholePage(button);
    } else if (!running) {
      running = true;
      run(button, body).catch(() => say("notice error", form.dataset.offline)).finally(() => (running = false));
    }
  });
}

const form = document.querySelector("form.editor");
if (form instanceof HTMLFormElement) {
  const controls = /** @type {Controls} */ (/** @type {unknown} */ (form.elements));
  watchFile(form, controls);
  keepStarter(controls);
  handleSending(form);
  attachEditor(form, controls);
}
