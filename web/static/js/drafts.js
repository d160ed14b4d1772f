// Keeps what is typed into any form, until the server has acted on that form.
//
// `data-draft` on a form: "code" keeps its draft after that too, "local" never leaves the browser, "none" has no draft.
// `data-untouched` on the editor says that its text is starter code, which any draft replaces.
// `data-draft-value` on a control is kept in place of its value.
import { knownPlaces, loadDraft, problem, reviseRecentDrafts, storeDraft, tidyDrafts } from "./draft_store.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */
/**
 * The values by key, with "#base", the texts that they replaced, "#once", set on sending, and, for code, "#sent".
 * @typedef {Record<string, any>} Draft
 */

const EDITOR_PLACE = `code ${problem}`;
const { viewer, draftRestored, draftOffered, draftDiscard, draftRestore } = document.body.dataset;

/** @type {(control: Control) => control is HTMLInputElement} */
const isBox = (control) => control.type === "checkbox" || control.type === "radio";
/** @type {(control: Control) => string} */
const keyOf = (control) => (isBox(control) ? `${control.name}=${control.value}` : control.name);
/** @type {(control: Control) => string | boolean} */
const valueOf = (control) => (isBox(control) ? control.checked : control.dataset.draftValue ?? control.value);

/** @param {Control} control */
function defaultOf(control) {
  if (control instanceof HTMLSelectElement) {
    return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;
  }
  // A text area's value has its line ends normalised, and its default has not.
  return control.type === "checkbox" || control.type === "radio"
    ? /** @type {HTMLInputElement} */ (control).defaultChecked
    : control.defaultValue.replace(/\r\n?/g, "\n");
}

/** @type {(form: HTMLFormElement) => Control[]} */
const controlsOf = (form) => /** @type {Control[]} */ ([
  ...form.querySelectorAll("textarea[name], select[name], input[name]:not([type=hidden], [type=password], [type=file])"),
]);

/**
 * Fields tell apart the forms that share an address. Nothing is kept for visitors, who may share a computer.
 * @param {EventTarget | null} form
 */
function placeOf(form) {
  if (!viewer || !(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post" || form.dataset.draft === "none") {
    return undefined;
  }
  if (form.dataset.draft === "code") {
    // The edit of an earlier submission must not replace what she has written since.
    const from = form.querySelector("[name=from]")?.getAttribute("value");
    return from ? `${EDITOR_PLACE} from ${from}` : EDITOR_PLACE;
  }
  const hidden = form.querySelectorAll("[type=hidden]:not([name=csrf], [name=once], [name=sender], [name=form_version])");
  const names = new Set([...[...hidden].map((input) => input.getAttribute("value")), ...controlsOf(form).map(({ name }) => name)]);
  return [form.getAttribute("action"), ...names].join(" ").replace(/\s+/g, " ");
}

/** @type {(place: string) => Draft | undefined} */
const load = (place) => JSON.parse(loadDraft(place)?.text ?? "null") ?? undefined;

/** For an editor that was not opened on a submission: its own unsent draft, or else the problem's latest. */
function editorDraft() {
  const edits = knownPlaces().filter((place) => place.startsWith(`${EDITOR_PLACE} from `));
  const [latest] = [EDITOR_PLACE, ...edits].sort((a, b) => (loadDraft(b)?.at ?? 0) - (loadDraft(a)?.at ?? 0));
  edits.filter((place) => place !== latest && load(place)?.["#sent"]).forEach((place) => storeDraft(place, ""));
  const own = load(EDITOR_PLACE);
  return own?.source && !own["#sent"] ? own : load(latest);
}

/**
 * @param {HTMLFormElement | null} form
 * @param {unknown} [once] Of a form that is being sent.
 */
function save(form, once) {
  const place = placeOf(form);
  if (!form || !place) {
    return;
  }
  const code = form.dataset.draft === "code";
  const kept = controlsOf(form).filter((control) => code || valueOf(control) !== defaultOf(control));
  const texts = kept.filter((control) => !isBox(control) && !(control instanceof HTMLSelectElement));
  storeDraft(place, kept.length === 0 ? "" : JSON.stringify({
    ...Object.fromEntries(kept.map((control) => [keyOf(control), valueOf(control)])),
    "#base": Object.fromEntries(texts.map((control) => [control.name, defaultOf(control)])),
    "#once": once,
    "#sent": code ? false : undefined,
  }), { local: form.dataset.draft === "local", sending: Boolean(once) });
}

/** @type {(controls: Control[], value: (control: Control) => any) => void} */
function fill(controls, value) {
  for (const control of controls) {
    const wanted = value(control);
    if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === wanted)) {
      continue;
    }
    Object.assign(control, isBox(control) ? { checked: wanted } : { value: wanted });
    if (wanted) {
      control.closest("details")?.setAttribute("open", "");
    }
    // These do not bubble, so they reach the page's scripts and are not taken for typing.
    ["input", "change"].forEach((type) => control.dispatchEvent(new Event(type)));
  }
}

/** @type {(form: HTMLFormElement, text: string | undefined, ...choices: [label: string | undefined, act: () => void][]) => void} */
function offer(form, text, ...choices) {
  const notice = Object.assign(document.createElement("div"), { className: "notice section-head draft-notice" });
  const buttons = Object.assign(document.createElement("div"), { className: "actions" });
  for (const [label, act] of choices) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button small", textContent: label });
    button.addEventListener("click", () => {
      notice.remove();
      act();
      save(form);
    });
    buttons.append(button);
  }
  notice.append(Object.assign(document.createElement("p"), { textContent: text }), buttons);
  form.prepend(notice);
}

/**
 * Unsent code that the server set aside, because she typed anew while an exam withheld it.
 * @param {HTMLFormElement} form
 */
function offerEarlierCode(form) {
  for (const place of knownPlaces().filter((each) => each.replace(/^earlier \d+ /, "") === EDITOR_PLACE && each !== EDITOR_PLACE)) {
    const draft = load(place);
    const drop = () => storeDraft(place, "");
    if (!draft?.source || draft["#sent"] || draft.source === load(EDITOR_PLACE)?.source) {
      drop();
      continue;
    }
    const apply = () => {
      fill(controlsOf(form).filter((control) => keyOf(control) in draft), (control) => draft[keyOf(control)]);
      drop();
    };
    offer(form, draftOffered, [draftRestore, apply], [draftDiscard, drop]);
  }
}

/** @param {HTMLFormElement} form */
function restore(form) {
  const place = placeOf(form);
  if (place === EDITOR_PLACE) {
    offerEarlierCode(form);
  }
  const draft = place === EDITOR_PLACE ? editorDraft() : place && load(place);
  if (!draft) {
    return;
  }
  const base = draft["#base"] ?? {};
  const all = controlsOf(form).filter((control) => keyOf(control) in draft);
  const blank = place === EDITOR_PLACE && all.every((control) => control.name !== "source" || defaultOf(control) === "" || "untouched" in control.dataset);
  const controls = all.filter((control) => blank || draft[keyOf(control)] !== base[control.name]);
  const apply = () => fill(controls, (control) => draft[keyOf(control)]);
  if (controls.every((control) => draft[keyOf(control)] === defaultOf(control))) {
    return;
  } else if (blank) {
    apply();
  } else if (draft["#sent"]) {
    return;
  } else if (controls.every((control) => !(control.name in base) || base[control.name] === defaultOf(control))) {
    apply();
    offer(form, draftRestored, [draftDiscard, () => fill(controls, defaultOf)]);
  } else {
    // The page has other text than the draft began with, which only its author can choose to replace.
    offer(form, draftOffered, [draftRestore, apply]);
  }
}

function noteSentForm() {
  const sent = /\bgavel_sent=(\w+)/.exec(document.cookie)?.[1];
  document.cookie = "gavel_sent=; Path=/; Max-Age=0";
  reviseRecentDrafts((text) => {
    const draft = JSON.parse(text);
    return !sent || draft["#once"] !== sent ? text : "#sent" in draft ? JSON.stringify({ ...draft, "#sent": true }) : "";
  });
}

for (const type of ["input", "change"]) {
  document.addEventListener(type, ({ target }) => save(/** @type {Element} */ (target).closest("form")));
}
window.addEventListener("submit", ({ target, defaultPrevented }) => {
  const form = /** @type {HTMLFormElement} */ (target);
  // A chosen file is sent in place of the editor's text.
  if (!defaultPrevented && !form.classList.contains("has-file")) {
    save(form, new FormData(form).get("once"));
  }
});
document.addEventListener("region", ({ target }) => /** @type {Element} */ (target).querySelectorAll("form").forEach(restore));

noteSentForm();
tidyDrafts();
// After the page's own scripts, which may listen to the controls.
document.addEventListener("DOMContentLoaded", () => [...document.forms].forEach(restore));
