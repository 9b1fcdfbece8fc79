// One system against another, segment by segment. Each pair is stored one way round, and turned here.

async function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function votesBySegment(stored, turn) {
  const [won, lost] = turn > 0 ? [stored.votes_won, stored.votes_lost] : [stored.votes_lost, stored.votes_won];
  return new Map(
    stored.segment.map((segment, row) => [
      segment,
      { won: won[row], lost: lost[row], tied: stored.votes_tied[row], outcome: turn * stored.outcome[row] },
    ]),
  );
}

function turned({ value, low, high, p }, turn) {
  return turn > 0 ? { value, low, high, p } : { value: -value, low: -high, high: -low, p };
}

function compare(data, systemName, baselineName, kindName) {
  const names = [systemName, baselineName];
  const places = names.map((name) => data.systems.findIndex((system) => system.name === name));
  const sides = places.map((place) => data.systems[place]);
  const pair = data.pairs.find((stored) => names.includes(stored.system) && names.includes(stored.baseline));
  const turn = pair.system === systemName ? 1 : -1;
  const kind = data.kinds.find((entry) => entry.kind === kindName);
  const stored = pair.votes[kindName];
  const votes = stored ? votesBySegment(stored, turn) : new Map();

  const gain = ({ metric, direction }, index) => {
    const [first, second] = sides.map((side) => side.scores[metric][index]);
    return first === null ? null : Math.round(direction * (first - second) * 1e6) / 1e6;
  };
  const rows = data.texts.map((texts, index) => ({
    index,
    source: texts[0],
    references: texts.slice(1, 1 + data.references),
    outputs: places.map((place) => texts[1 + data.references + place]),
    gains: Object.fromEntries(data.metrics.map((metric) => [metric.metric, gain(metric, index)])),
    votes: votes.get(index + 1),
    tags: data.tagDigits.indexOf(pair.tags[index]),
  }));
  const gains = data.metrics.map((metric) => [metric, turned(pair.gains[metric.metric], turn)]);
  return { sides, rows, kind, gains, judged: stored && { ...turned(stored.score, turn), state: stored.state } };
}
