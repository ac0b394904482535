// Gives the print view a table of contents, and each of its pages the name of its chapter.
//
// A browser cannot tell the contents on which page a chapter starts, so the running heads show the way.

(() => {
  "use strict";

  const main = document.querySelector("main");
  if (!main || !location.pathname.endsWith("/print.html")) return;

  const contents = Object.assign(document.createElement("nav"), { className: "contents", ariaLabel: "Contents" });
  const title = document.querySelector(".menu-title")?.textContent;
  contents.append(Object.assign(document.createElement("h1"), { textContent: title }));
  contents.append(Object.assign(document.createElement("h2"), { textContent: "Contents" }));
  const heads = document.createElement("style");

  /** @type {(heading: Element, text?: string) => HTMLAnchorElement} */
  const linkTo = (heading, text = heading.textContent) => Object.assign(document.createElement("a"), { href: `#${heading.id}`, text });

  // Each chapter's named page starts a sheet, so mdBook's own breaks would leave blank ones.
  for (const gap of main.querySelectorAll(":scope > div[style^='break-before']")) gap.remove();

  let chapters = 0;
  for (const block of /** @type {HTMLElement[]} */ ([...main.children])) {
    const isNumber = block.matches(".chapter-number");
    if (isNumber || block.matches("h1:not(.chapter-number + *)")) {
      const heading = (isNumber && block.nextElementSibling) || block;
      const name = (isNumber ? `${block.textContent.replace(/\D/g, "")}. ` : "") + heading.textContent;
      contents.appendChild(document.createElement("p")).append(linkTo(heading, name));
      heads.append(`@page chapter-${++chapters} { @top-left { content: ${JSON.stringify(name)} } }`);
    } else if (block.matches("h2")) {
      contents.lastElementChild?.append(" ", linkTo(block));
    }
    block.style.setProperty("page", `chapter-${chapters}`);
  }
  main.prepend(contents);
  document.head.append(heads);
})();
