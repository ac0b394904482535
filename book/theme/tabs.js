// Puts each algorithm's Rust and NumPy under two tabs, and remembers the reader's choice.
//
// Without this script, and on paper, one listing follows the other.

(() => {
  "use strict";

  const KEY = "mercer-language";
  /** @type {Record<string, string>} */
  const NAMES = { rust: "Rust", python: "NumPy" };
  /** @type {{language: string, tab: HTMLButtonElement, panel: HTMLElement}[]} */
  const all = [];

  /** @param {string} chosen */
  function show(chosen) {
    for (const { language, tab, panel } of all) {
      tab.ariaSelected = String(language === chosen);
      tab.tabIndex = language === chosen ? 0 : -1;
      panel.classList.toggle("unchosen", language !== chosen);
    }
  }

  /** @type {(language: string, tab: HTMLElement) => void} */
  function choose(language, tab) {
    // The listings further up change their height too, and the tab must not move from under the reader.
    const top = tab.getBoundingClientRect().top;
    show(language);
    window.scrollBy({ top: tab.getBoundingClientRect().top - top, behavior: "instant" });
    tab.focus({ preventScroll: true });
    try {
      localStorage.setItem(KEY, language);
    } catch {
      // A browser that refuses storage keeps the choice for this page only.
    }
  }

  /** @returns {string} */
  function remembered() {
    try {
      return localStorage.getItem(KEY) === "python" ? "python" : "rust";
    } catch {
      return "rust";
    }
  }

  /** @param {KeyboardEvent} event */
  function moveByArrow(event) {
    if (!["ArrowLeft", "ArrowRight"].includes(event.key) || event.altKey || event.metaKey) return;
    // mdBook would turn the page.
    event.stopPropagation();
    event.preventDefault();
    const list = /** @type {HTMLElement} */ (event.currentTarget);
    /** @type {HTMLElement} */ (list.querySelector("[aria-selected='false']")).click();
  }

  for (const program of document.querySelectorAll(".program")) {
    const list = Object.assign(document.createElement("div"), { role: "tablist", ariaLabel: "Language of the program" });
    list.addEventListener("keydown", moveByArrow);
    for (const panel of /** @type {NodeListOf<HTMLElement>} */ (program.querySelectorAll("[data-algorithm]"))) {
      const language = panel.dataset.algorithm ?? "";
      const tab = Object.assign(document.createElement("button"), { type: "button", role: "tab", textContent: NAMES[language] });
      Object.assign(panel, { id: `program-${all.length}`, role: "tabpanel", ariaLabel: NAMES[language] });
      tab.setAttribute("aria-controls", panel.id);
      tab.addEventListener("click", () => choose(language, tab));
      list.append(tab);
      all.push({ language, tab, panel });
    }
    program.prepend(list);
  }
  show(remembered());
})();
