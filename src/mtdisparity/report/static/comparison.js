// The study, and its systems against each other. Each pair is stored one way round, and turned here.

async function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const data = await unpack(byId("data").textContent);
const ANY = data.anySystem;
const systems = new Map(data.systems.map((system) => [system.name, system]));
const metrics = new Map(data.metrics.map((metric) => [metric.metric, metric]));

/** A vertical axis that every study has, even with one metric. */
const LENGTH = { metric: "output length", title: "Difference in length, %", label: "length", step: 5, decimals: 0 };

/** Two systems in a given order, under one kind of judge's votes. */
class Comparison {
  constructor(pair, turn, kind) {
    const names = turn > 0 ? [pair.system, pair.baseline] : [pair.baseline, pair.system];
    Object.assign(this, { pair, turn, kind, sides: names.map((name) => systems.get(name)), stored: pair.votes[kind] });
    if (this.stored) this.stored.places ??= new Map(this.stored.segment.map((segment, place) => [segment - 1, place]));
  }

  turned({ value, low, high, ...rest }) {
    return this.turn > 0 ? { value, low, high, ...rest } : { value: -value, low: -high, high: -low, ...rest };
  }

  votes(index) {
    const place = this.stored?.places.get(index);
    if (place === undefined) return null;
    const { votes_won, votes_lost, votes_tied, outcome } = this.stored;
    const [won, lost] = this.turn > 0 ? [votes_won, votes_lost] : [votes_lost, votes_won];
    return { won: won[place], lost: lost[place], tied: votes_tied[place], outcome: this.turn * outcome[place] };
  }
}

/** One segment of a comparison. All pairs of a study make many, so each holds little. */
class Row {
  constructor(comparison, index) {
    Object.assign(this, { comparison, index, votes: comparison.votes(index) });
  }

  get source() {
    return data.texts[this.index][0];
  }

  get references() {
    return data.texts[this.index].slice(1, 1 + data.references);
  }

  get outputs() {
    return this.comparison.sides.map((side) => data.texts[this.index][side.column]);
  }

  get domain() {
    return data.domains[this.index] ?? "";
  }

  get tags() {
    const bits = data.tagDigits.indexOf(this.comparison.pair.tags[this.index]);
    return data.tags.filter(({ bit }) => bits & bit);
  }

  /** Positive where the metric prefers the first system; null where it has no score. */
  gain(metric) {
    if (metric === LENGTH) {
      const [first, second] = this.outputs.map((text) => text.length);
      return (100 * (first - second)) / Math.max(1, first, second);
    }
    const { sides } = this.comparison;
    const [first, second] = [sides[0].scores[metric.metric][this.index], sides[1].scores[metric.metric][this.index]];
    return first === null || second === null ? null : Math.round(metric.direction * (first - second) * 1e6) / 1e6;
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
