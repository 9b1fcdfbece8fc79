// Which segments the list holds, and in what order.

const voteSum = ({ votes }) => (votes ? votes.won - votes.lost : 0);
const agreement = (row, gain) => gain * (row.votes?.outcome ?? 0);
const folded = (text) => text.normalize("NFKC").toLowerCase();

/** The first output's mean rating less the other's, positive where it is the better. 0 unless both were rated alike. */
function ratingGap(row) {
  const [ours, theirs] = row.comparison.sides.map((side) => ratingsOf(side, row));
  const mean = ({ scores }) => scores.reduce((sum, score) => sum + score) / scores.length;
  for (const one of ours) {
    const other = theirs.find(({ name }) => name === one.name);
    if (other) return one.direction * (mean(one) - mean(other));
  }
  return 0;
}

// Each rule takes a row and its gain in the chosen metric. Sorting puts the lowest value first, and `ties` orders equal ones.
const FILTERS = {
  all: { label: "All segments", rule: () => true },
  differ: { label: "Outputs differ", rule: ({ outputs }) => outputs[0] !== outputs[1] },
  higher: { label: "Metric prefers the system", rule: (_, gain) => gain > 0 },
  lower: { label: "Metric prefers the other", rule: (_, gain) => gain < 0 },
  disagree: { label: "Metric and votes disagree", needsVotes: true, rule: (row, gain) => agreement(row, gain) < 0 },
  agree: { label: "Metric and votes agree", needsVotes: true, rule: (row, gain) => agreement(row, gain) > 0 },
  won: { label: "Won", needsVotes: true, rule: ({ votes }) => votes?.outcome > 0 },
  lost: { label: "Lost", needsVotes: true, rule: ({ votes }) => votes?.outcome < 0 },
  tied: { label: "Tied", needsVotes: true, rule: ({ votes }) => votes?.outcome === 0 },
  unjudged: { label: "Not judged", needsVotes: true, rule: ({ votes }) => !votes },
};
const SORTS = {
  disparity: { label: "Largest disagreement", needsVotes: true, rule: (row, gain) => (row.votes ? agreement(row, gain) : Number.MAX_VALUE) },
  gain: { label: "Largest gain", rule: (_, gain) => -gain },
  loss: { label: "Largest loss", rule: (_, gain) => gain },
  for: { label: "Most votes for", needsVotes: true, rule: (row) => -voteSum(row) },
  against: { label: "Most votes against", needsVotes: true, rule: voteSum },
  worst: { label: "Judged worst", needsVotes: true, rule: ratingGap, ties: voteSum },
  shortest: { label: "Shortest source", rule: ({ source }) => source.length },
  number: { label: "Segment number", rule: ({ index }) => index },
};

const foldedTexts = [];

/** The search as text to find, or as segments' numbers if it is like "#3 #17". */
function parseSearch(search) {
  const query = folded(search.trim());
  return /^(#\d+[\s,]*)+$/.test(query) ? { numbers: new Set(query.match(/\d+/g).map(Number)) } : { query };
}

function isFound({ index, comparison }, { numbers, query }) {
  if (numbers) return numbers.has(index + 1);
  const texts = (foldedTexts[index] ??= data.texts[index].map(folded));
  const shown = [...texts.slice(0, 1 + data.references.length), ...comparison.sides.map((side) => texts[side.column])];
  return shown.some((text) => text.includes(query));
}

function narrow(rows, view) {
  const search = parseSearch(view.search);
  const rules = [
    FILTERS[view.show].rule,
    view.gain && ((_, gain) => gain !== null && gain > Number(view.gain)),
    view.below && ((_, gain) => gain !== null && gain < Number(view.below)),
    view.domain && ((row) => row.domain === view.domain),
    view.tag && ((row) => row.tags.some(({ name }) => name === view.tag)),
    view.check && ((row) => row.marks[0].some(({ label }) => view.check === ANY || label === view.check)),
    (search.numbers || search.query) && ((row) => isFound(row, search)),
  ].filter(Boolean);
  const metric = metrics.get(view.metric);
  const sort = SORTS[view.sort];
  const ranked = [];
  for (const row of rows) {
    const gain = row.gain(metric);
    if (rules.every((rule) => rule(row, gain))) ranked.push({ row, rank: sort.rule(row, gain), tie: sort.ties?.(row) ?? 0 });
  }
  return ranked.sort((a, b) => a.rank - b.rank || a.tie - b.tie).map(({ row }) => row);
}
