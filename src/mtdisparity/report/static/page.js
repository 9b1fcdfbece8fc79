// What the page does apart from the explorer: moving between its sections, and printing.

const PRINTED_WIDTH = 680; // Pixels: the narrower of A4 and Letter, less the margins.
let beforePrinting = null;

// These links leave the address alone, since it holds the explorer's view.
for (const link of document.querySelectorAll("nav a")) {
  link.onclick = (event) => {
    event.preventDefault();
    const section = document.querySelector(link.hash);
    section.scrollIntoView();
    section.focus({ preventScroll: true });
  };
}

/** Paper has no folds and no scroll bars, so everything is unfolded and each table shrinks to fit. */
function prepareForPrint() {
  beforePrinting ??= [...document.querySelectorAll("details:not([open], .trace)")];
  for (const fold of beforePrinting) fold.open = true;
  document.body.classList.add("measuring");
  for (const table of document.querySelectorAll("table")) {
    table.style.setProperty("--fit", Math.min(1, PRINTED_WIDTH / table.offsetWidth));
  }
  document.body.classList.remove("measuring");
}

function restoreAfterPrint() {
  for (const fold of beforePrinting ?? []) fold.open = false;
  beforePrinting = null;
}

/** A preview may only switch the medium. Chromium also switches it to and fro while it counts the pages. */
function onPrint(before, after) {
  let printing = false;
  addEventListener("beforeprint", () => {
    printing = true;
    before();
  });
  addEventListener("afterprint", () => {
    printing = false;
    after();
  });
  matchMedia("print").addEventListener("change", ({ matches }) => (matches || printing ? before() : after()));
}

onPrint(prepareForPrint, restoreAfterPrint);
