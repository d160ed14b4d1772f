// Highlights the partial submissions/files, and lets a click choose the line for a comment.
import { loadMode } from "./libraries.js";

const MAX_LINES = 10000;

/** @param {HTMLElement} block */
async function highlight(block) {
  const mime = block.dataset.mode ?? "";
  const lines = [...block.querySelectorAll(".line")].slice(0, MAX_LINES);
  await loadMode(mime);
  const text = lines.map((line) => line.textContent).join("");
  /** @type {(string | Node)[]} */
  let parts = [];
  let number = 0;
  CodeMirror.runMode(text.replaceAll("\r", ""), mime, (token, style) => {
    if (token === "\n") {
      lines[number++].replaceChildren(...parts, token);
      parts = [];
    } else if (style && parts.length < 1000) {
      const className = style.replace(/\S+/g, "cm-$&");
      parts.push(Object.assign(document.createElement("span"), { className, textContent: token }));
    } else if (typeof parts.at(-1) === "string") {
      parts[parts.length - 1] += token;
    } else {
      parts.push(token);
    }
  });
}

document.querySelectorAll("pre.source").forEach((block) => highlight(/** @type {HTMLElement} */ (block)));

/** @param {(line: Element, file: string, number: number) => void} choose */
export function onLineClick(choose) {
  document.addEventListener("click", ({ target }) => {
    const line = /** @type {Element} */ (target).closest("pre.source .line");
    // Dragging over code to copy it ends in a click too.
    if (line && getSelection()?.isCollapsed) {
      const block = /** @type {HTMLElement} */ (line.closest("pre"));
      document.querySelector(".line.chosen")?.classList.remove("chosen");
      line.classList.add("chosen");
      choose(line, block.dataset.file ?? "", [...block.querySelectorAll(".line")].indexOf(line) + 1);
    }
  });
}

const commentLine = document.querySelector("#comments [name=line]");
if (commentLine instanceof HTMLInputElement) {
  onLineClick((_, name, number) => {
    const file = commentLine.form?.querySelector("select");
    if (file) {
      file.value = name;
    }
    commentLine.value = String(number);
    commentLine.dispatchEvent(new Event("input", { bubbles: true }));
    commentLine.form?.querySelector("textarea")?.focus();
  });
}
