// The view: all that the explorer shows, as text in the address. Each key but `bubble` and `page` is a control's id.

const NO_FILTERS = { show: "all", gain: "", below: "", domain: "", tag: "", check: "", search: "", bubble: "", page: "1" };
const named = (name) => [name, name];

/** Each list's [value, label] choices. The first is what a view gets if it names none of them. */
function choicesFor(view) {
  const everyone = [...data.systems.map(({ name, label }) => [name, label]), [ANY, "Any system"]];
  const byName = data.metrics.map(({ metric, label }) => [metric, label]);
  const usable = (rules) =>
    Object.entries(rules).filter(([, rule]) => data.kinds.length || !rule.needsVotes).map(([name, { label }]) => [name, label]);
  const main = metrics.has(view.metric) ? view.metric : byName[0][0];
  return {
    system: everyone,
    baseline: everyone,
    metric: byName,
    "second-metric": [...byName.filter(([name]) => name !== main), [LENGTH.metric, LENGTH.title]],
    kind: data.kinds.length ? data.kinds.map(({ kind, label }) => [kind, label]) : [named("")],
    show: usable(FILTERS),
    domain: [["", "Any"], ...[...new Set(data.domains)].filter(Boolean).sort().map(named)],
    tag: [["", "Any or none"], ...data.tags.map(({ name }) => named(name))],
    check: [["", "Any or none"], [ANY, "Any error"], ...MARK_LABELS.map(named)],
    sort: usable(SORTS),
  };
}

/** An address may be old or typed by hand, so whatever this study lacks is replaced. */
function completed(given) {
  const view = { ...NO_FILTERS, ...given };
  const usual = { system: data.start.system, baseline: data.start.baseline };
  for (const [key, choices] of Object.entries(choicesFor(view))) {
    if (!choices.some(([value]) => value === view[key])) view[key] = usual[key] ?? choices[0][0];
  }
  for (const key of ["gain", "below"]) if (!Number.isFinite(Number(view[key]))) view[key] = "";
  return view;
}

const givenIn = (address) => (address ? Object.fromEntries(new URLSearchParams(address.slice(1))) : data.start);

const NOUNS = { baseline: "system", "second-metric": "second metric", kind: "kind of votes", show: "filter", sort: "order", below: "gain" };

/** What an address asks for and cannot have, such as `no system “gone”`. */
function lacking(given, view) {
  const keys = [...Object.keys(choicesFor(view)), "gain", "below", "bubble"];
  // A study with one kind of votes, or none, offers no choice of them.
  const replaced = keys.filter((key) => given[key] && given[key] !== view[key] && (key !== "kind" || data.kinds.length > 1));
  return replaced.map((key) => `no ${NOUNS[key] ?? key} “${given[key]}”`);
}

function addressOf(view) {
  const pair = { system: view.system, baseline: view.baseline };
  const usual = completed({ ...pair, metric: view.metric });
  const unusual = Object.entries(view).filter(([key, value]) => value !== usual[key]);
  return `#${new URLSearchParams({ ...pair, metric: view.metric, ...Object.fromEntries(unusual) })}`;
}

const isNarrowed = (view) => Object.entries(NO_FILTERS).some(([key, value]) => key !== "page" && view[key] !== value);
