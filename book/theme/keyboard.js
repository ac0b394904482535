// What mdBook leaves out of reach of the keyboard.

(() => {
  "use strict";

  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const skip = Object.assign(document.createElement("a"), { className: "skip", href: "#text", text: "Skip to the text" });
  Object.assign(main, { id: "text", tabIndex: -1 });
  document.body.prepend(skip);

  // mdBook scrolls the sidebar to this chapter, and Chromium would then start the Tab key from there.
  if (!location.hash) {
    document.body.tabIndex = -1;
    document.body.focus({ preventScroll: true });
    document.body.removeAttribute("tabindex");
  }

  const toggle = /** @type {HTMLElement} */ (document.getElementById("mdbook-sidebar-toggle"));
  Object.assign(toggle, { tabIndex: 0, role: "button" });
  toggle.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    toggle.click();
  });

  // In a box that scrolls sideways, the arrows are for that. mdBook would turn the page.
  main.addEventListener("keydown", (event) => {
    if (!["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    for (let box = /** @type {Element} */ (event.target); box !== main; box = box.parentElement ?? main) {
      if (box.scrollWidth > box.clientWidth + 2 && getComputedStyle(box).overflowX === "auto") event.stopPropagation();
    }
  });
})();
