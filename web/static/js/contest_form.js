// Picks a contest's problems by clicking, into the same field that takes their ids as typed.

const field = document.querySelector("input[name=problems]");
const search = document.getElementById("problem-search");
const buttons = [...document.querySelectorAll("[data-problem]")];

/** @param {string} item An id, perhaps as LABEL=ID or ID:WEIGHT. */
function idOf(item) {
  return item.slice(item.indexOf("=") + 1).split(":")[0];
}

if (field instanceof HTMLInputElement && search instanceof HTMLInputElement) {
  const items = () => field.value.replace(/\s*=\s*/g, "=").split(/[\s,;，、；]+/).filter(Boolean);

  const markChosen = () => {
    const chosen = items().map(idOf);
    for (const button of buttons) {
      button.setAttribute("aria-pressed", String(chosen.includes(button.getAttribute("data-problem") ?? "")));
    }
    for (const notice of document.querySelectorAll("[data-public]")) {
      notice.toggleAttribute("hidden", !chosen.includes(notice.getAttribute("data-public") ?? ""));
    }
  };

  for (const button of buttons) {
    button.addEventListener("click", () => {
      const id = button.getAttribute("data-problem") ?? "";
      const others = items().filter((item) => idOf(item) !== id);
      field.value = (others.length < items().length ? others : [...others, id]).join(", ");
      markChosen();
    });
  }
  field.addEventListener("input", markChosen);
  markChosen();

  search.addEventListener("input", () => {
    for (const button of buttons) {
      button.toggleAttribute("hidden", !button.textContent?.toLowerCase().includes(search.value.trim().toLowerCase()));
    }
  });
  // Enter here must not create the contest.
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      event.preventDefault();
    }
  });
}

// Whoever ticks a class means the contest for that class. They can still open it to all afterwards.
for (const box of document.querySelectorAll("input[name=class]")) {
  box.addEventListener("change", () => {
    const closed = document.querySelector("input[type=radio][name=entry][value=closed]");
    if (box instanceof HTMLInputElement && box.checked && closed instanceof HTMLInputElement) {
      closed.checked = true;
    }
  });
}

export {};
