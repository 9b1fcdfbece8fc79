// What every page does, with or without an explorer: following its own links, keeping the reader's place, and printing.

const PRINTED_WIDTH = 680; // Pixels: the narrower of A4 and Letter, less the margins.
const PLACES_KEY = `places in ${location.pathname}`;

/** What the page asks of its explorer. explorer.js gives the real one to `startPage`. */
let pageExplorer = { showAddress() {}, goToList() {}, addPrintedSegments: () => [] };

// The reader's place. The browser's own record of it is only a distance, which is wrong once folds or cards have changed.

const pathTo = (node) => (node === document.body ? [] : [...pathTo(node.parentNode), [...node.parentNode.children].indexOf(node)]);
const nodeAt = (path) => path.reduce((node, index) => node?.children[index], document.body);

const currentPlace = () => ({
  top: scrollY,
  unfolded: [...document.querySelectorAll("details[open]")].map(pathTo),
  focus: pathTo(document.activeElement),
});

function returnTo({ top, unfolded, focus }) {
  const open = new Set(unfolded.map(nodeAt));
  for (const fold of document.querySelectorAll("details")) fold.open = open.has(fold);
  if (nodeAt(focus) !== document.activeElement) document.activeElement.blur();
  nodeAt(focus)?.focus({ preventScroll: true });
  scrollTo(0, top);
}

/** Places by the id of their entry in the browser's history. Where storage is blocked, they last until a reload. */
const places = {};

function withStorage(action) {
  try {
    action(sessionStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

// The history. An address is a view of the explorer, an element's id, or both, as `view&at=id`. Each entry also holds the view that is shown.

const AT = "&at=";

let entry = { id: "", view: "" };

const isView = (hash) => hash.includes("=") && (hash.includes(AT) || !targetOf(hash));
const newEntry = (hash) => ({ id: String(Math.random()), view: isView(hash) ? hash.split(AT)[0] : entry.view });

function targetOf(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.split(AT)[1] ?? hash.slice(1)));
  } catch {
    return null; // A stray % in an address that was typed.
  }
}

function notePlace() {
  places[entry.id] = currentPlace();
}

/** Make a new entry in the history, or rewrite the present one. */
function recordAddress(hash, rewrite = false) {
  notePlace();
  entry = newEntry(hash);
  history[rewrite ? "replaceState" : "pushState"](entry, "", hash);
}

/** Unfold what an address names, show it, and put the focus there. */
function goTo(hash) {
  const target = targetOf(hash);
  if (!target && isView(hash)) pageExplorer.goToList();
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  const focused = target.querySelector(":scope > summary") ?? target;
  if (focused.tabIndex < 0) focused.tabIndex = -1;
  target.scrollIntoView();
  focused.focus({ preventScroll: true });
}

function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  recordAddress(isView(link.hash) || !entry.view ? link.hash : entry.view + AT + link.hash.slice(1));
  pageExplorer.showAddress(entry.view);
  goTo(link.hash);
}

/** After a load, Back, Forward or an address typed by hand. */
function arrive() {
  entry = history.state?.id ? history.state : newEntry(location.hash);
  history.replaceState(entry, "");
  pageExplorer.showAddress(entry.view);
  if (entry.id in places) returnTo(places[entry.id]);
  else goTo(location.hash);
}

// Printing.

let beforePrinting = null;

/** Paper has no folds and no scroll bars, so all but closed traces is unfolded, and each table shrinks to fit. */
function prepareForPrint() {
  beforePrinting ??= { place: currentPlace(), added: pageExplorer.addPrintedSegments() };
  for (const fold of document.querySelectorAll("details:not(.trace)")) fold.open = true;
  document.body.classList.add("measuring");
  const tables = [...document.querySelectorAll("table")];
  const widths = tables.map((table) => table.offsetWidth);
  tables.forEach((table, index) => table.style.setProperty("--fit", Math.min(1, PRINTED_WIDTH / widths[index])));
  document.body.classList.remove("measuring");
}

function restoreAfterPrint() {
  if (!beforePrinting) return;
  for (const node of beforePrinting.added) node.remove();
  returnTo(beforePrinting.place);
  beforePrinting = null;
}

/** A preview may only switch the medium. Chromium also switches it to and fro while it counts the pages. */
function watchPrinting() {
  let printing = false;
  addEventListener("beforeprint", () => {
    printing = true;
    prepareForPrint();
  });
  addEventListener("afterprint", () => {
    printing = false;
    restoreAfterPrint();
  });
  matchMedia("print").addEventListener("change", ({ matches }) => (matches || printing ? prepareForPrint() : restoreAfterPrint()));
}

async function startPage(explorer = pageExplorer) {
  pageExplorer = explorer;
  // Until the figures have their heights, no place on the page is final.
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  withStorage((storage) => Object.assign(places, JSON.parse(storage.getItem(PLACES_KEY))));
  history.scrollRestoration = "manual";
  arrive();
  addEventListener("click", followLink);
  // Firefox tells of a typed address only once it has scrolled there, so the place is also noted beforehand.
  addEventListener("scroll", notePlace);
  addEventListener("popstate", ({ state }) => {
    if (state) notePlace();
    arrive();
  });
  addEventListener("pagehide", () => {
    notePlace();
    withStorage((storage) => storage.setItem(PLACES_KEY, JSON.stringify(places)));
  });
  watchPrinting();
}

// A set's report that was written or sent by itself has no suite above it.
if (!/\/sets\/[^/]+\/[^/]*$/.test(location.pathname)) document.getElementById("all-sets")?.remove();
if (!document.getElementById("explorer")) startPage();
