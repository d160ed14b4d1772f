// Picks a contest's problems by clicking, into the same field that takes their ids as typed.

const field = document.querySelector("[name=problems]");
const search = document.getElementById("problem-search");
const buttons = [...document.querySelectorAll("[data-problem]")];

/** @param {string} item An id, perhaps as LABEL=ID or ID:WEIGHT. */
function idOf(item) {
  return item.slice(item.indexOf("=") + 1).split(":")[0];
}

/** @param {string} list */
function itemsOf(list) {
  return list.replace(/\s*=\s*/g, "=").split(/[\s,;，、；]+/).filter(Boolean);
}

if ((field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) && search instanceof HTMLInputElement) {
  // A ladder has a line for each section, with its name before a colon.
  const lines = () =>
    field.value.split("\n").map((line) => {
      const heading = field instanceof HTMLTextAreaElement ? (line.match(/^.*[:：]\s*/)?.[0] ?? "") : "";
      return { heading, items: itemsOf(line.slice(heading.length)) };
    });
  const chosenIds = () => lines().flatMap(({ items }) => items.map(idOf));

  const markChosen = () => {
    const chosen = chosenIds();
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
      const others = lines().map(({ heading, items }) => ({ heading, items: items.filter((item) => idOf(item) !== id) }));
      if (!chosenIds().includes(id)) {
        others[others.length - 1].items.push(id);
      }
      field.value = others.map(({ heading, items }) => heading + items.join(", ")).join("\n");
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

// Whoever ticks a class or a team means the contest for them. They can still open it to all afterwards.
for (const box of document.querySelectorAll("input[name=class], input[name=teams]")) {
  box.addEventListener("change", () => {
    const closed = document.querySelector("input[type=radio][name=entry][value=closed]");
    if (box instanceof HTMLInputElement && box.checked && closed instanceof HTMLInputElement) {
      closed.checked = true;
    }
  });
}

export {};
