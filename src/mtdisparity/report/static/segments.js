// One segment in the list: its texts, scores, votes and tags.

const ORDERS = [1, 2, 3, 4];

function scoresOf(side, index, metrics) {
  const count = (column) => side.counts[column][index];
  const scores = metrics.map((metric) => `${metric.label} ${plain(side.scores[metric.metric][index], decimalsOf(metric))}`);
  if (!side.counts.totals_1) return scores.join(" · ");
  const precisions = ORDERS.map((order) => `${count(`matches_${order}`)}/${count(`totals_${order}`)}`);
  const length = count("hypothesis_length");
  const brevity = length ? Math.min(1, Math.exp(1 - count("reference_length") / length)) : 0;
  return [...scores, `1- to 4-gram precision ${precisions.join(", ")}`, `BP ${plain(brevity, 3)}`].join(" · ");
}

function votesChip(votes, kind) {
  if (!votes) return html("span", { class: "chip" }, "not judged");
  const { won, lost, tied, outcome } = votes;
  const tally = won + lost + tied ? `${won} for, ${lost} against, ${tied} tied` : "identical outputs, not asked";
  const result = ["lost", "tied", "won"][outcome + 1];
  return html("span", { class: `chip ${result}` }, `${kind.label} ${signed(won - lost, 0)}, ${result}: ${tally}`);
}

function drawSegment(row, comparison, data) {
  const [sourceLanguage, targetLanguage] = data.languages;
  const entry = (name, lang, parts, ...more) => [
    html("dt", {}, name),
    html("dd", {}, html("div", { lang, dir: "auto" }, ...(parts.some(Boolean) ? parts : [html("i", {}, "empty")])), ...more),
  ];
  const marked = markDifferences(row.outputs);
  const facts = [
    html("b", {}, `#${row.index + 1}`),
    ...data.metrics.map((metric) => html("span", {}, `${metric.label} ${signed(row.gains[metric.metric], decimalsOf(metric))}`)),
    ...(comparison.judged ? [votesChip(row.votes, comparison.kind)] : []),
    ...data.tags.filter((tag) => row.tags & tag.bit).map((tag) => html("span", { class: "chip tag", title: tag.meaning }, tag.name)),
  ];
  const texts = [
    ...entry("Source", sourceLanguage, [row.source]),
    ...row.references.flatMap((text) => entry("Reference", targetLanguage, [text])),
    ...comparison.sides.flatMap((side, place) =>
      entry(side.label, targetLanguage, marked[place], html("small", {}, scoresOf(side, row.index, data.metrics))),
    ),
  ];
  return html("li", {}, html("div", { class: "facts" }, ...facts), html("dl", { class: "texts" }, ...texts));
}
