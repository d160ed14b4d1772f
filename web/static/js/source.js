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

const commentLine = document.querySelector("#comments [name=line]");
if (commentLine instanceof HTMLInputElement) {
  const lines = [...document.querySelectorAll("pre.source .line")];
  document.addEventListener("click", ({ target }) => {
    const line = /** @type {Element} */ (target).closest("pre.source .line");
    // Dragging over code to copy it ends in a click too.
    if (line && getSelection()?.isCollapsed) {
      const block = /** @type {HTMLElement} */ (line.closest("pre"));
      const file = commentLine.form?.querySelector("select");
      if (file) {
        file.value = block.dataset.file ?? "";
      }
      commentLine.value = String([...block.querySelectorAll(".line")].indexOf(line) + 1);
      commentLine.dispatchEvent(new Event("input", { bubbles: true }));
      lines.forEach((each) => each.classList.toggle("chosen", each === line));
      commentLine.form?.querySelector("textarea")?.focus();
    }
  });
}
