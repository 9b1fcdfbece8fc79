// The study, and its systems against each other. Each pair is stored one way round, and turned here.

/** The reverse of `packed_data` in explorer.py. */
async function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  const [content, ...items] = text.trimEnd().split("\n").map((line) => JSON.parse(line));
  for (const [key, item] of items) content[key].push(item);
  return content;
}

const data = await unpack(byId("data").textContent);
const ANY = data.anySystem;
const systems = new Map(data.systems.map((system) => [system.name, system]));

// With no metric, the number of marked errors orders and plots the segments.
const SCORED = [...data.metrics];
if (!SCORED.length) {
  data.metrics.push({ metric: "errors", label: "Errors", direction: -1, step: 1, decimals: 0 });
  for (const { scores, marks } of data.systems) scores.errors = data.texts.map((_, index) => marks[index + 1]?.length ?? 0);
}
const metrics = new Map(data.metrics.map((metric) => [metric.metric, metric]));
const MARK_LABELS = [...new Set(data.systems.flatMap(({ marks }) => Object.values(marks).flat().map(({ label }) => label)))].sort();

/** A vertical axis that every study has, even with one metric. */
const LENGTH = { metric: "output length", title: "Difference in length, %", label: "length", direction: 1, step: 5, decimals: 0 };

/** Every tally that a segment's votes have in this study, as stored (1) and with the sides turned (-1). */
const TALLIES = new Map([
  [1, data.tallies.map(([won, lost, tied, outcome]) => ({ won, lost, tied, outcome }))],
  [-1, data.tallies.map(([lost, won, tied, outcome]) => ({ won, lost, tied, outcome: -outcome }))],
]);

/** Two systems in a given order, under one kind of judge's votes. */
class Comparison {
  constructor(pair, turn, kind) {
    const sides = pair.sides.map((place) => data.systems[place]);
    Object.assign(this, { pair, turn, kind, sides: turn > 0 ? sides : sides.reverse(), stored: pair.votes[kind] });
  }

  /** A stored estimate, as a change in the score itself: where lower is better, a gain is a fall. */
  estimate([value, low, high, p, significance], direction = 1) {
    const sign = this.turn * direction;
    const interval = low === null || high === null ? null : [sign * low, sign * high].sort((a, b) => a - b);
    return { value: value === null ? null : sign * value, interval, p, significance: this.turn * significance };
  }

  votes(index) {
    const number = this.stored ? this.stored.tallies.charCodeAt(index) - data.unjudged : 0;
    return number ? TALLIES.get(this.turn)[number - 1] : null;
  }
}

/** One segment of a comparison. All pairs of a study make many, so each holds little. */
class Row {
  constructor(comparison, index) {
    this.comparison = comparison;
    this.index = index;
    this.votes = comparison.votes(index);
  }

  get source() {
    return data.texts[this.index][0];
  }

  get references() {
    return data.texts[this.index].slice(1, 1 + data.references.length);
  }

  get outputs() {
    return this.comparison.sides.map((side) => data.texts[this.index][side.column]);
  }

  get domain() {
    return data.domains[this.index] ?? "";
  }

  /** The errors that are marked in each of the two outputs. */
  get marks() {
    return this.comparison.sides.map((side) => side.marks[this.index + 1] ?? []);
  }

  get tags() {
    const bits = data.tagDigits.indexOf(this.comparison.pair.tags[this.index]);
    return data.tags.filter(({ bit }) => bits & bit);
  }

  /** The first system's score less the other's, which is what the page prints; null where there is no score. */
  change(metric) {
    if (metric === LENGTH) {
      const [first, second] = this.outputs.map((text) => text.length);
      return (100 * (first - second)) / Math.max(1, first, second);
    }
    const { sides } = this.comparison;
    const [first, second] = [sides[0].scores[metric.metric][this.index], sides[1].scores[metric.metric][this.index]];
    return first === null || second === null ? null : Math.round((first - second) * 1e6) / 1e6;
  }

  /** The change, signed so that it is positive where the metric prefers the first system. */
  gain(metric) {
    const change = this.change(metric);
    return change === null ? null : metric.direction * change;
  }
}

/** The comparisons that a view asks for, and their rows. */
function select({ system, baseline, kind, metric }) {
  const fits = ({ sides }) => [system, baseline].every((name, side) => name === ANY || name === sides[side].name);
  const both = data.pairs.map((pair) => [1, -1].map((turn) => new Comparison(pair, turn, kind)).filter(fits));
  const rows = both.flatMap(([first, turned]) =>
    (first ? data.texts : []).map((_, index) => {
      const row = new Row(first, index);
      // Where either order fits, the output that the metric prefers comes first.
      return turned && row.gain(metrics.get(metric)) < 0 ? new Row(turned, index) : row;
    }),
  );
  const comparisons = both.flat();
  return { rows, comparisons, judged: comparisons.some(({ stored }) => stored) };
}
