// Typesets a statement's math, and fits the frame of an imported one to its content.
import { load } from "./libraries.js";

const TEX_IN_TEXT = /\\\((.+?)\\\)|\\\[(.+?)\\\]|\${6}(.+?)\${6}|\${3}(.+?)\${3}|\$\$(.+?)\$\$|\$(?!\s)([^$]*?[^$\s])\$(?!\d)/gs;

/** @param {ParentNode} root */
export async function typeset(root) {
  const equations = root.querySelectorAll("x-equation");
  if (equations.length === 0) {
    return;
  }
  await Promise.all([load("katex/katex.min.js"), load("katex/katex.min.css")]);
  for (const equation of equations) {
    const options = { displayMode: equation.getAttribute("type") === "display", throwOnError: false, strict: false };
    // The content security policy refuses style attributes, but not styles that a script sets.
    equation.innerHTML = katex.renderToString(equation.textContent ?? "", options).replaceAll(' style="', ' data-css="');
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (equation.querySelectorAll("[data-css]"))) {
      element.style.cssText = element.dataset.css ?? "";
    }
  }
}

/**
 * Imported HTML writes its math as \( \) and \[ \], or between one, two, three or six dollars.
 * Like pandoc, this leaves "$5 and $6" alone.
 * @param {Document} page
 */
function markEquations(page) {
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const texts = [];
  while (walker.nextNode()) {
    texts.push(/** @type {Text} */ (walker.currentNode));
  }
  for (const text of texts.filter((each) => !each.parentElement?.closest("pre, code, style, script, x-equation"))) {
    for (const match of [...text.data.matchAll(TEX_IN_TEXT)].reverse()) {
      const equation = page.createElement("x-equation");
      equation.textContent = match.slice(1).join("");
      equation.setAttribute("type", match[2] ?? match[3] ?? match[5] ? "display" : "inline");
      const tex = text.splitText(match.index ?? 0);
      tex.splitText(match[0].length);
      tex.replaceWith(equation);
    }
  }
}

/** @param {HTMLIFrameElement} frame */
function adopt(frame) {
  const page = frame.contentDocument;
  if (page?.body && page.URL !== "about:blank" && page.readyState === "complete") {
    const root = page.documentElement;
    // A scrollbar of its own would rewrap the text that is being measured.
    root.style.overflowY = "hidden";
    const fit = () => (frame.style.height = `${page.body.scrollHeight + frame.clientHeight - root.clientHeight + 2}px`);
    new ResizeObserver(fit).observe(page.body);
    page.fonts.addEventListener("loadingdone", fit);
    markEquations(page);
    typeset(page);
  }
}

typeset(document);
for (const frame of /** @type {NodeListOf<HTMLIFrameElement>} */ (document.querySelectorAll("iframe.imported"))) {
  frame.addEventListener("load", () => adopt(frame));
  adopt(frame);
}
