// The explorer's controls, and what they redraw.

const PAGE_SIZE = 8;
const data = await unpack(byId("data").textContent);
const state = { comparison: null, bubble: null, rows: [], page: 0 };

const chosenMetric = (id) => data.metrics.find(({ metric }) => metric === byId(id).value);
const voteSum = ({ votes }) => (votes ? votes.won - votes.lost : 0);
const verdict = (row, gain) => gain * (row.votes?.outcome ?? 0);
const folded = (text) => text.normalize("NFKC").toLowerCase();

// Each rule takes a row and its gain in the chosen metric. Sorting puts the lowest value first.
const FILTERS = {
  all: { label: "All segments", rule: () => true },
  differ: { label: "Outputs differ", rule: ({ outputs }) => outputs[0] !== outputs[1] },
  higher: { label: "Metric prefers the system", rule: (_, gain) => gain > 0 },
  lower: { label: "Metric prefers the other", rule: (_, gain) => gain < 0 },
  disagree: { label: "Metric and votes disagree", needsVotes: true, rule: (row, gain) => verdict(row, gain) < 0 },
  agree: { label: "Metric and votes agree", needsVotes: true, rule: (row, gain) => verdict(row, gain) > 0 },
  won: { label: "Won", needsVotes: true, rule: ({ votes }) => votes?.outcome > 0 },
  lost: { label: "Lost", needsVotes: true, rule: ({ votes }) => votes?.outcome < 0 },
  tied: { label: "Tied", needsVotes: true, rule: ({ votes }) => votes?.outcome === 0 },
  unjudged: { label: "Not judged", needsVotes: true, rule: ({ votes }) => !votes },
};
const SORTS = {
  disparity: { label: "Largest disagreement", needsVotes: true, rule: (row, gain) => (row.votes ? verdict(row, gain) : Number.MAX_VALUE) },
  gain: { label: "Largest gain", rule: (_, gain) => -gain },
  loss: { label: "Largest loss", rule: (_, gain) => gain },
  for: { label: "Most votes for", needsVotes: true, rule: (row) => -voteSum(row) },
  against: { label: "Most votes against", needsVotes: true, rule: voteSum },
  shortest: { label: "Shortest source", rule: ({ source }) => source.length },
  number: { label: "Segment number", rule: ({ index }) => index },
};

function matches(row, query) {
  if (/^#\d+$/.test(query)) return row.index + 1 === Number(query.slice(1));
  row.searched ??= folded([row.source, ...row.references, ...row.outputs].join("\n"));
  return row.searched.includes(query);
}

function showPage(page) {
  const pages = Math.ceil(state.rows.length / PAGE_SIZE);
  const rows = state.rows.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  state.page = page;
  byId("segments").replaceChildren(...rows.map((row) => drawSegment(row, state.comparison, data)));
  byId("page").textContent = `Page ${page + 1} of ${pages}`;
  byId("pages").hidden = pages < 2;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page >= pages - 1;
}

function showList() {
  const { comparison, bubble } = state;
  const [show, sort, metric] = ["show", "sort", "metric"].map((id) => byId(id).value);
  const [tag, query] = [Number(byId("tag").value), folded(byId("search").value.trim())];
  const rank = (row) => SORTS[sort].rule(row, row.gains[metric]);
  state.rows = (bubble ?? comparison).rows
    .filter((row) => FILTERS[show].rule(row, row.gains[metric]) && (!tag || row.tags & tag) && (!query || matches(row, query)))
    .sort((a, b) => rank(a) - rank(b));
  const place = bubble ? ` (${bubble.description})` : "";
  byId("count").textContent = `${state.rows.length.toLocaleString("en")} of ${counted(comparison.rows.length, "segment")}${place}`;
  byId("clear").hidden = !(bubble || tag || query || show !== "all");
  showPage(0);
}

function chooseBubble(bubble) {
  state.bubble?.node.setAttribute("aria-pressed", false);
  state.bubble = bubble?.node === state.bubble?.node ? null : bubble;
  state.bubble?.node.setAttribute("aria-pressed", true);
  showList();
}

function showPlots() {
  const { rows, judged, kind, sides } = state.comparison;
  const decided = (name, word, outcome) => ({
    name,
    outcome,
    title: `${word} ${kind.label}`,
    rows: rows.filter(({ votes }) => votes?.outcome === outcome),
  });
  const panels = judged
    ? [decided("won", "Positive", 1), decided("lost", "Negative", -1)]
    : [{ name: "all", title: "Outputs differ", rows: rows.filter(FILTERS.differ.rule) }];
  byId("plots").replaceChildren(...drawBubbles(panels, ["metric", "second-metric"].map(chosenMetric), chooseBubble));
  const reading = judged
    ? [`Positive means that ${sides[0].label} won the segment. In a shaded corner both metrics contradict the votes.`, ...kind.notes]
    : [];
  byId("plots-note").textContent = reading.join(" ");
  chooseBubble(null);
}

function showSummary() {
  const { gains, judged, kind } = state.comparison;
  const entry = (name, ...content) => html("div", {}, html("dt", {}, name), html("dd", {}, ...content));
  const estimate = ({ value, low, high, p, state: settled }, decimals) => [
    signed(value, decimals),
    html("small", {}, `${signed(low, decimals)} to ${signed(high, decimals)}, ${p}`),
    html("small", {}, settled ?? ""),
  ];
  byId("summary").replaceChildren(
    ...gains.map(([metric, gain]) => entry(`${metric.label} gain`, ...estimate(gain, decimalsOf(metric)))),
    entry(kind?.label ?? "HUMAN", ...(judged ? estimate(judged, 2) : ["not judged"])),
  );
}

function showPair(system, baseline) {
  byId("system").value = system;
  byId("baseline").value = baseline;
  state.comparison = compare(data, system, baseline, byId("kind").value);
  for (const [id, choices] of [["show", FILTERS], ["sort", SORTS]]) {
    const usable = Object.entries(choices).filter(([, choice]) => state.comparison.judged || !choice.needsVotes);
    offer(byId(id), usable.map(([name, choice]) => [name, choice.label]));
  }
  showSummary();
  showPlots();
}

/** Choosing the system that is on the other side swaps the two. */
function changePair() {
  const [system, baseline] = [byId("system").value, byId("baseline").value];
  if (system === baseline) swapPair();
  else showPair(system, baseline);
}

function swapPair() {
  showPair(...state.comparison.sides.map((side) => side.name).reverse());
}

function clearFilters() {
  for (const [id, value] of Object.entries({ search: "", show: "all", tag: 0 })) byId(id).value = value;
  chooseBubble(null);
}

function turnPage(step) {
  showPage(state.page + step);
  byId("filters").scrollIntoView();
}

function openPair(system, baseline, kind) {
  byId("kind").value = kind;
  showPair(system, baseline);
  clearFilters();
}

for (const id of ["system", "baseline"]) offer(byId(id), data.systems.map(({ name, label }) => [name, label]));
for (const id of ["metric", "second-metric"]) offer(byId(id), data.metrics.map(({ metric, label }) => [metric, label]));
offer(byId("kind"), data.kinds.map(({ kind, label }) => [kind, label]));
offer(byId("tag"), [[0, "Any or none"], ...data.tags.map(({ bit, name }) => [bit, name])]);
byId("second-metric").value = (data.metrics[1] ?? data.metrics[0]).metric;

for (const id of ["system", "baseline", "kind"]) byId(id).onchange = changePair;
for (const id of ["metric", "second-metric"]) byId(id).onchange = showPlots;
for (const id of ["show", "tag", "sort"]) byId(id).onchange = showList;
byId("search").oninput = showList;
byId("swap").onclick = swapPair;
byId("clear").onclick = clearFilters;
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
for (const link of document.querySelectorAll("a[data-system]")) {
  link.onclick = () => openPair(link.dataset.system, link.dataset.baseline, link.dataset.kind);
}

openPair(...data.start);
byId("explorer").setAttribute("aria-busy", false);
