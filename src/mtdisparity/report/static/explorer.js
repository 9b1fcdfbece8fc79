// The explorer's controls, and what they redraw. Every change goes through the address.

const PAGE_SIZE = 8;
const MOST_PRINTED = 50;
const TYPED = ["gain", "below", "search"];
const PLOTTED = ["system", "baseline", "kind", "metric", "second-metric"];
const state = { view: null, selection: null, bubbles: new Map(), rows: [], lastKey: null };

const nameOf = (system) => systems.get(system)?.label ?? "any system";

function showSummary({ system, baseline, kind }) {
  const entry = (name, ...content) => html("div", {}, html("dt", {}, name), html("dd", {}, ...content));
  const { comparisons } = state.selection;
  byId("one-pair").hidden = comparisons.length !== 1;
  byId("no-pair").hidden = comparisons.length > 0;
  byId("all-pairs").hidden = !(system === ANY && baseline === ANY);
  if (comparisons.length !== 1) return;
  const [comparison] = comparisons;
  const estimate = (stored, decimals) => {
    const { value, low, high, p, standing, about = "" } = comparison.turned(stored);
    const mark = html("span", { class: "mark", "data-standing": comparison.turn * standing }, data.marks[comparison.turn * standing]);
    return [signed(value, decimals), mark, html("small", {}, `${signed(low, decimals)} to ${signed(high, decimals)}, ${p}`), html("small", {}, about)];
  };
  byId("summary").replaceChildren(
    ...data.metrics.map(({ metric, label, decimals }) => entry(`${label} gain`, ...estimate(comparison.pair.gains[metric], decimals))),
    entry(labelOfKind(kind), ...(comparison.stored ? estimate(comparison.stored.score, 2) : ["not judged"])),
  );
}

function showPlots(view) {
  const { rows, judged } = state.selection;
  const axes = [metrics.get(view.metric), metrics.get(view["second-metric"]) ?? LENGTH];
  const decided = (name, word, outcome) => ({
    name,
    title: `${word} ${labelOfKind(view.kind)}`,
    corner: axes[1] === LENGTH ? 0 : -outcome,
    rows: rows.filter(({ votes }) => votes?.outcome === outcome),
  });
  const panels = judged
    ? [decided("won", "Positive", 1), decided("lost", "Negative", -1)]
    : [{ name: "all", title: "Outputs differ", rows: rows.filter(FILTERS.differ.rule) }];
  const { plots, bubbles } = drawBubbles(panels, axes, chooseBubble);
  state.bubbles = bubbles;
  byId("plots").replaceChildren(...plots);
  const reading = [`Positive means that ${systems.get(view.system)?.label ?? "the first system"} won the segment.`];
  if (panels[0].corner) reading.push("In a shaded corner both metrics contradict the votes.");
  byId("plots-note").textContent = judged ? reading.join(" ") : "";
}

function showSegments(start, end) {
  const search = parseSearch(state.view.search);
  byId("segments").replaceChildren(...state.rows.slice(start, end).map((row) => drawSegment(row, search)));
}

function showPage() {
  const pages = Math.ceil(state.rows.length / PAGE_SIZE);
  state.page = Math.max(1, Math.min(pages, Math.trunc(state.view.page) || 1));
  showSegments((state.page - 1) * PAGE_SIZE, state.page * PAGE_SIZE);
  byId("page").textContent = `Page ${state.page} of ${pages.toLocaleString("en")}`;
  byId("pages").hidden = pages < 2;
  byId("previous").disabled = state.page === 1;
  byId("next").disabled = state.page >= pages;
}

function showList(view) {
  const bubble = state.bubbles.get(view.bubble);
  for (const other of state.bubbles.values()) other.node.setAttribute("aria-pressed", other === bubble);
  state.rows = narrow((bubble ?? state.selection).rows, view);
  const total = counted(state.selection.rows.length, state.selection.rows.length > data.texts.length ? "comparison" : "segment");
  byId("count").textContent = `${state.rows.length.toLocaleString("en")} of ${total}${bubble ? ` (${bubble.description})` : ""}`;
  byId("clear").hidden = !isNarrowed(view);
  byId("export").hidden = !state.rows.length;
  byId("printed").textContent = state.rows.length > MOST_PRINTED ? `Only the first ${MOST_PRINTED} are printed; export the list for them all.` : "";
}

function show(view) {
  const changed = Object.keys(view).filter((key) => view[key] !== state.view?.[key]);
  state.view = view;
  for (const [id, choices] of Object.entries(choicesFor(view))) {
    offer(byId(id), choices);
    byId(id).value = view[id];
  }
  // Setting a field to its own value would wipe what is half typed, such as a lone minus.
  for (const id of TYPED) if (byId(id).value !== view[id]) byId(id).value = view[id];
  for (const label of document.querySelectorAll(".metric-name")) label.textContent = metrics.get(view.metric).label;
  if (changed.some((key) => PLOTTED.includes(key))) {
    state.selection = select(view);
    showSummary(view);
    showPlots(view);
  }
  if (changed.some((key) => key !== "page")) showList(view);
  showPage();
}

/** Back undoes a change. What is typed into one field counts as one. */
function change(changes) {
  const [key] = Object.keys(changes);
  const view = completed({ ...state.view, page: "1", ...(PLOTTED.includes(key) && { bubble: "" }), ...changes });
  const stillTyping = TYPED.includes(key) && key === state.lastKey;
  state.lastKey = key;
  history[stillTyping ? "replaceState" : "pushState"]("seen", "", addressOf(view));
  show(view);
}

function chooseBubble(key) {
  const bubble = key === state.view.bubble ? "" : key;
  change({ ...NO_FILTERS, bubble });
  if (bubble) byId("list").scrollIntoView();
}

function turnPage(step) {
  change({ page: String(state.page + step) });
  byId("list").scrollIntoView();
}

const bringIntoSight = () => byId(isNarrowed(state.view) ? "list" : "explorer").scrollIntoView();

/** A link or a pasted address scrolls to its view. Back and Forward return to where the reader was. */
function followAddress() {
  state.lastKey = null;
  show(readView());
  if (addressHoldsView() && !history.state) bringIntoSight();
  history.replaceState("seen", "");
}

async function savePlots(format) {
  const { system, baseline } = state.view;
  const picture = asPicture([...byId("plots").children], `${nameOf(system)} against ${nameOf(baseline)}`);
  const blob = format === "png" ? await asPng(picture) : new Blob([picture], { type: "image/svg+xml" });
  download(`bubbles-${system}-${baseline}.${format}`.replaceAll(ANY, "any"), blob);
}

for (const id of Object.keys(choicesFor({}))) byId(id).onchange = () => change({ [id]: byId(id).value });
for (const id of TYPED) byId(id).oninput = () => change({ [id]: byId(id).value });
for (const format of ["svg", "png"]) byId(`save-${format}`).onclick = () => savePlots(format);
byId("swap").onclick = () => change({ system: state.view.baseline, baseline: state.view.system });
byId("clear").onclick = () => change(NO_FILTERS);
byId("export").onclick = () => download("segments.tsv", asTsv(state.rows, state.view.kind));
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
for (const link of document.querySelectorAll("a.view")) {
  link.addEventListener("click", () => link.hash === location.hash && bringIntoSight());
}
addEventListener("hashchange", followAddress);
onPrint(() => showSegments(0, MOST_PRINTED), showPage);

show(readView());
if (addressHoldsView()) bringIntoSight();
byId("explorer").setAttribute("aria-busy", false);
