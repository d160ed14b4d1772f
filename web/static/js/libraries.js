// Loads the embedded libraries, on the pages that turn out to need them.

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** @param {string} path A script or a stylesheet below static/vendor. */
export function load(path) {
  const address = new URL(`../vendor/${path}`, import.meta.url).href;
  const loaded = loading.get(path) ?? new Promise((onload, onerror) => {
    const element = path.endsWith(".css")
      ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: address })
      : Object.assign(document.createElement("script"), { src: address, async: false });
    document.head.append(Object.assign(element, { onload, onerror }));
  });
  loading.set(path, loaded);
  return loaded;
}

export function loadCodeMirror() {
  const parts = ["lib/codemirror", "mode/meta", "addon/mode/simple", "addon/runmode/runmode", "addon/edit/matchbrackets"];
  return Promise.all(parts.map((part) => load(`codemirror/${part}.js`)));
}

/** @param {string} mime CodeMirror's name for a language. One that it does not know stays plain text. */
export async function loadMode(mime) {
  await loadCodeMirror();
  const mode = CodeMirror.findModeByMIME(mime)?.mode ?? "null";
  if (mode !== "null") {
    await load(`codemirror/mode/${mode}/${mode}.js`);
  }
}
