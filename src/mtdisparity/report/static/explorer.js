// The explorer's controls, and what they redraw. Every change goes through the address.

const PAGE_SIZE = 8;
const MOST_PRINTED = 50;
const TYPED = ["gain", "below", "search"];
const SELECTING = ["system", "baseline", "kind", "metric"];
const PLOTTED = [...SELECTING, "second-metric", "domain"];
const state = { view: null, selection: null, bubbles: new Map(), rows: [], page: 1, lastKey: null };

const titleOf = ({ system, baseline, domain }) =>
  `${systems.get(system)?.label ?? "Any system"} against ${systems.get(baseline)?.label ?? "any system"}${domain && `, in ${domain}`}`;

function summaryEntry(name, figure, significance, ...details) {
  const mark = html("span", { class: "mark", "data-significance": significance }, data.marks[significance]);
  return html("div", {}, html("dt", {}, name), html("dd", {}, figure, mark, ...details.map((detail) => html("small", {}, detail))));
}

function testText({ interval, p }, decimals) {
  const range = interval?.map((end) => signed(end, decimals)).join(" to ");
  return [range, p ?? "no test is possible"].filter(Boolean).join(", ");
}

function metricEntry(comparison, { metric, label, direction, decimals }) {
  const change = comparison.estimate(comparison.pair.gains[metric], direction);
  const name = direction > 0 ? `${label} gain` : `${label} change (lower is better)`;
  return summaryEntry(name, signed(change.value, decimals), change.significance, testText(change, decimals));
}

/** The test is of the score that allows for who judged what, so that score is shown where it is another. */
function votesEntry(comparison) {
  const { stored, turn, kind } = comparison;
  if (!stored) return summaryEntry(labelOfKind(kind), "not judged", 0);
  const [figure, adjusted] = [signed(turn * stored.preference), comparison.estimate(stored.adjusted)];
  const differs = adjusted.value !== null && signed(adjusted.value) !== figure;
  const allowing = differs ? [`${signed(adjusted.value)} allowing for judges:`] : [];
  return summaryEntry(labelOfKind(kind), figure, adjusted.significance, ...allowing, testText(adjusted, 2), counted(stored.segments, "segment"));
}

function showSummary({ system, baseline }) {
  const { comparisons } = state.selection;
  byId("one-pair").hidden = comparisons.length !== 1;
  byId("no-pair").hidden = comparisons.length > 0;
  byId("all-pairs").hidden = !(system === ANY && baseline === ANY);
  if (comparisons.length !== 1) return;
  const [comparison] = comparisons;
  const votes = data.kinds.length ? [votesEntry(comparison)] : [];
  byId("summary").replaceChildren(...SCORED.map((metric) => metricEntry(comparison, metric)), ...votes);
}

function showPlots(view) {
  const { judged } = state.selection;
  const rows = state.selection.rows.filter((row) => !view.domain || row.domain === view.domain);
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
  byId("plots-domain").textContent = view.domain && `Segments in ${view.domain} only`;
  byId("plots-domain").hidden = !view.domain;
}

function drawSegments(start, end) {
  const search = parseSearch(state.view.search);
  return state.rows.slice(start, end).map((row) => drawSegment(row, search));
}

function showPage() {
  const pages = Math.ceil(state.rows.length / PAGE_SIZE);
  state.page = Math.max(1, Math.min(pages, Math.trunc(state.view.page) || 1));
  byId("segments").replaceChildren(...drawSegments((state.page - 1) * PAGE_SIZE, state.page * PAGE_SIZE));
  byId("page").textContent = `Page ${state.page} of ${pages.toLocaleString("en")}`;
  byId("pages").hidden = pages < 2;
  byId("previous").disabled = state.page === 1;
  byId("next").disabled = state.page >= pages;
}

function whyEmpty(view) {
  const { comparisons, judged } = state.selection;
  if (!comparisons.length) return "";
  if (judged || !(FILTERS[view.show].needsVotes && view.show !== "unjudged")) return "No segment fits these filters.";
  return `This pair has no votes${data.kinds.length > 1 ? ` of this kind (${labelOfKind(view.kind)})` : ""}: the two were not judged against each other.`;
}

function showList(view) {
  const bubble = state.bubbles.get(view.bubble);
  for (const other of state.bubbles.values()) other.node.setAttribute("aria-pressed", other === bubble);
  state.rows = narrow((bubble ?? state.selection).rows, view);
  const total = counted(state.selection.rows.length, state.selection.rows.length > data.texts.length ? "comparison" : "segment");
  byId("list-title").textContent = titleOf(view);
  byId("count").textContent = `${state.rows.length.toLocaleString("en")} of ${total}${bubble ? ` (${bubble.description})` : ""}`;
  byId("empty").textContent = state.rows.length ? "" : whyEmpty(view);
  byId("clear").hidden = !isNarrowed(view);
  byId("export").hidden = byId("export-note").hidden = !state.rows.length;
}

function showControls(view) {
  for (const [id, choices] of Object.entries(choicesFor(view))) {
    offer(byId(id), choices);
    byId(id).value = view[id];
  }
  // Setting a field to its own value would wipe what is half typed, such as a lone minus.
  for (const id of TYPED) if (byId(id).value !== view[id]) byId(id).value = view[id];
  const { label, direction } = metrics.get(view.metric);
  byId("gain-label").textContent = `${label} ${direction > 0 ? "gain" : "fall"} above`;
}

/** Only what has changed is redrawn, so that an open trace stays open. */
function show(view) {
  const changed = Object.keys(view).filter((key) => view[key] !== state.view?.[key]);
  state.view = view;
  showControls(view);
  if (changed.some((key) => SELECTING.includes(key))) {
    state.selection = select(view);
    showSummary(view);
  }
  if (changed.some((key) => PLOTTED.includes(key))) showPlots(view);
  if (changed.some((key) => key !== "page")) showList(view);
  if (changed.length) showPage();
}

function showAddress(address) {
  const given = givenIn(address);
  state.lastKey = null;
  show(completed(given));
  if (!state.bubbles.has(state.view.bubble)) state.view.bubble = "";
  const lacks = lacking(given, state.view);
  byId("lacking").hidden = !lacks.length;
  byId("lacking").textContent = lacks.length
    ? `This is not the view that the address asks for: the report has ${lacks.join(" and ")}. ` +
      `It shows ${titleOf(state.view)}, by ${metrics.get(state.view.metric).label}.`
    : "";
}

/** Back undoes a change. What is typed into one field counts as one. */
function change(changes) {
  const [key] = Object.keys(changes);
  const view = completed({ ...state.view, page: "1", ...(PLOTTED.includes(key) && { bubble: "" }), ...changes });
  recordAddress(addressOf(view), TYPED.includes(key) && key === state.lastKey);
  state.lastKey = key;
  byId("lacking").hidden = true;
  show(view);
}

/** Show the list from its filters down, or on a small screen from its first segment, and put the focus there. */
function goToList() {
  const first = byId("lacking").hidden ? (byId("segments").firstChild ?? byId("count")) : byId("lacking");
  byId("list").scrollIntoView();
  first.scrollIntoView({ block: "nearest" });
  first.focus({ preventScroll: true });
}

function chooseBubble(key) {
  const bubble = key === state.view.bubble ? "" : key;
  change({ ...NO_FILTERS, domain: state.view.domain, bubble });
  if (bubble) goToList();
}

function turnPage(step) {
  change({ page: String(state.page + step) });
  goToList();
}

function clearFilters() {
  change(NO_FILTERS);
  byId("count").focus(); // The button that had the focus is now hidden.
}

/** Paper has more segments than the screen. They go around the screen's cards, which stay as the reader has them. */
function addPrintedSegments() {
  const [start, end] = [(state.page - 1) * PAGE_SIZE, state.page * PAGE_SIZE];
  const from = end <= MOST_PRINTED || state.rows.length <= MOST_PRINTED ? 0 : start;
  const to = Math.min(from + MOST_PRINTED, state.rows.length);
  const [before, after] = [drawSegments(from, start), drawSegments(end, to)];
  byId("segments").prepend(...before);
  byId("segments").append(...after);
  byId("printed").textContent = to - from < state.rows.length ? `Only ${from + 1} to ${to} are printed; export the list for them all.` : "";
  return [...before, ...after];
}

async function savePlots(format) {
  const { system, baseline } = state.view;
  const picture = asPicture([...byId("plots").children], titleOf(state.view));
  const blob = format === "png" ? await asPng(picture) : new Blob([picture], { type: "image/svg+xml" });
  download(`bubbles-${system}-${baseline}.${format}`.replaceAll(ANY, "any"), blob);
}

for (const id of Object.keys(choicesFor({}))) byId(id).onchange = () => change({ [id]: byId(id).value });
for (const id of TYPED) byId(id).oninput = () => change({ [id]: byId(id).value });
for (const format of ["svg", "png"]) byId(`save-${format}`).onclick = () => savePlots(format);
byId("swap").onclick = () => change({ system: state.view.baseline, baseline: state.view.system });
byId("clear").onclick = clearFilters;
byId("export").onclick = () => download("segments.tsv", asTsv(state.rows, state.view.kind));
byId("export").before(copyButton("Copy link", () => new URL(addressOf(state.view), location.href).href, { id: "copy-link" }));
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);

await startPage({ showAddress, goToList, addPrintedSegments });
addEventListener("resize", () => showControls(state.view));
byId("explorer").setAttribute("aria-busy", false);
