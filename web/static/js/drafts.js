// Keeps what is typed into any form in the browser, until the server has acted on that form.
//
// A form with `data-draft="NAME"` keeps its draft after that too, and has it back wherever it starts empty.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */
/**
 * The values by key, with "#base", the texts that they replaced, "#once", set on sending, "#sent" and "#at".
 * @typedef {Record<string, any>} Draft
 */

const LIFE_MS = 14 * 24 * 3600 * 1000;
const { viewer, draftRestored, draftOffered, draftDiscard, draftRestore } = document.body.dataset;

/** @type {(control: Control) => control is HTMLInputElement} */
const isBox = (control) => control.type === "checkbox" || control.type === "radio";
/** @type {(control: Control) => string} */
const keyOf = (control) => (isBox(control) ? `${control.name}=${control.value}` : control.name);
/** @type {(control: Control) => string | boolean} */
const valueOf = (control) => (isBox(control) ? control.checked : control.value);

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
  if (!viewer || !(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") {
    return undefined;
  }
  const hidden = form.querySelectorAll("[type=hidden]:not([name=csrf], [name=once], [name=form_version])");
  const names = new Set([...[...hidden].map((input) => input.getAttribute("value")), ...controlsOf(form).map(({ name }) => name)]);
  return `draft/${form.dataset.draft ?? [viewer, form.getAttribute("action"), ...names].join(" ")}`;
}

// Storage can be full or switched off. Forms work without it.
/** @type {(place: string) => Draft | undefined} */
function load(place) {
  try {
    return JSON.parse(localStorage.getItem(place) ?? "");
  } catch {
    return undefined;
  }
}

/** @type {(place: string, draft: Draft | undefined) => void} */
function store(place, draft) {
  try {
    draft ? localStorage.setItem(place, JSON.stringify(draft)) : localStorage.removeItem(place);
  } catch {}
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
  const lasting = "draft" in form.dataset;
  const kept = controlsOf(form).filter((control) => lasting || valueOf(control) !== defaultOf(control));
  const texts = kept.filter((control) => !isBox(control) && !(control instanceof HTMLSelectElement));
  store(place, kept.length === 0 ? undefined : {
    ...Object.fromEntries(kept.map((control) => [keyOf(control), valueOf(control)])),
    "#base": Object.fromEntries(texts.map((control) => [control.name, defaultOf(control)])),
    "#once": once,
    "#at": lasting ? undefined : Date.now(),
  });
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

/** @type {(form: HTMLFormElement, text: string | undefined, label: string | undefined, act: () => void) => void} */
function offer(form, text, label, act) {
  const notice = Object.assign(document.createElement("div"), { className: "notice section-head draft-notice" });
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button small", textContent: label });
  button.addEventListener("click", () => {
    notice.remove();
    act();
    save(form);
  });
  notice.append(Object.assign(document.createElement("p"), { textContent: text }), button);
  form.prepend(notice);
}

/** @param {HTMLFormElement} form */
function restore(form) {
  const place = placeOf(form);
  const draft = place && load(place);
  const controls = controlsOf(form).filter((control) => draft && keyOf(control) in draft);
  if (!draft || controls.every((control) => draft[keyOf(control)] === defaultOf(control))) {
    return;
  }
  const apply = () => fill(controls, (control) => draft[keyOf(control)]);
  const blank = controls.every((control) => !(control instanceof HTMLTextAreaElement) || control.defaultValue === "");
  const base = draft["#base"] ?? {};
  if ("draft" in form.dataset && blank) {
    apply();
  } else if (draft["#sent"]) {
    return;
  } else if (controls.every((control) => !(control.name in base) || base[control.name] === defaultOf(control))) {
    apply();
    offer(form, draftRestored, draftDiscard, () => fill(controls, defaultOf));
  } else {
    // The page has other text than the draft began with, which only its author can choose to replace.
    offer(form, draftOffered, draftRestore, apply);
  }
}

function dropSentAndOld() {
  const sent = /\bgavel_sent=(\w+)/.exec(document.cookie)?.[1];
  document.cookie = "gavel_sent=; Path=/; Max-Age=0";
  for (const place of Object.keys(localStorage).filter((key) => key.startsWith("draft/"))) {
    const draft = load(place) ?? {};
    if ((sent && draft["#once"] === sent) || Date.now() - draft["#at"] > LIFE_MS) {
      store(place, draft["#at"] ? undefined : { ...draft, "#sent": true });
    }
  }
}

for (const type of ["input", "change"]) {
  document.addEventListener(type, ({ target }) => save(/** @type {Element} */ (target).closest("form")));
}
window.addEventListener("submit", ({ target, defaultPrevented }) => {
  const form = /** @type {HTMLFormElement} */ (target);
  save(form, defaultPrevented ? undefined : new FormData(form).get("once"));
});
document.addEventListener("region", ({ target }) => /** @type {Element} */ (target).querySelectorAll("form").forEach(restore));

try {
  dropSentAndOld();
} catch {}
// After the page's own scripts, which may listen to the controls.
document.addEventListener("DOMContentLoaded", () => [...document.forms].forEach(restore));
