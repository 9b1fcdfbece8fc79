// One segment in the list: its texts, scores, votes, ratings and tags.

const ORDERS = [1, 2, 3, 4];

function scoresOf({ scores, counts }, index) {
  const shown = data.metrics.map(({ metric, label, decimals }) => `${label} ${plain(scores[metric][index], decimals)}`);
  if (!counts) return shown;
  const precisions = ORDERS.map((order) => `${counts[`matches_${order}`][index]}/${counts[`totals_${order}`][index]}`);
  const length = counts.hypothesis_length[index];
  const brevity = length ? Math.min(1, Math.exp(1 - counts.reference_length[index] / length)) : 0;
  return [...shown, `1- to 4-gram precision ${precisions.join(", ")}`, `BP ${plain(brevity, 3)}`];
}

/** Where lower is better, the sign alone would mislead, so a word goes with it. */
function changeText(row, metric) {
  const gain = row.gain(metric);
  const sense = metric.direction < 0 && gain ? ` (${gain > 0 ? "better" : "worse"})` : "";
  return `${metric.label} ${signed(row.change(metric), metric.decimals)}${sense}`;
}

const changesOf = (row) => data.metrics.map((metric) => changeText(row, metric));

const outcomeOf = ({ outcome }) => ["lost", "tied", "won"][outcome + 1];

const labelOfKind = (name) => data.kinds.find(({ kind }) => kind === name)?.label ?? "HUMAN";

function votesOf({ votes, comparison }) {
  if (!votes) return "not judged";
  const { won, lost, tied } = votes;
  const tally = won + lost + tied ? `${won} for, ${lost} against, ${tied} tied` : "identical outputs, not asked";
  return `${labelOfKind(comparison.kind)} ${signed(won - lost, 0)}, ${outcomeOf(votes)}: ${tally}`;
}

/** One entry for each protocol under which the output was rated. */
const ratingsOf = (side, { comparison, index }) => side.ratings[comparison.kind]?.[index + 1] ?? [];

/** Each rater's score and errors. Raters are numbered within one output, so that nobody can be followed through the study. */
const ratersOf = (side, row) =>
  ratingsOf(side, row).flatMap(({ name, scores, errors }) =>
    scores.map((score, place) => ({ name, score, errors: errors[place], rater: scores.length > 1 ? `, rater ${place + 1}` : "" })),
  );

function drawRating({ name, score, errors, rater }, row, output) {
  const chip = (error) => {
    const text = error.side === "source" ? row.source : output;
    const { start, end, title } = errorRange(text, error);
    if (error.start === null || start === end) return html("span", { class: "chip tag" }, error.category ? title : `${title} error, with no words marked`.trim());
    return html("span", { class: "chip tag" }, title || "error", error.side === "source" ? " in the source: " : ": ", html("bdi", {}, text.slice(start, end)));
  };
  return html("div", { class: "facts ratings" }, html("b", {}, `${name}${rater}: ${String(score).replace("-", "−")}`), ...errors.map(chip));
}

function ratedRanges({ errors, rater }, output) {
  const placed = errors.filter(({ side, start }) => side === "target" && start !== null);
  return placed.map((error) => errorRange(output, error)).map((range) => ({ ...range, title: (range.title || "error") + rater }));
}

const markRange = (text, mark) => ({ ...errorRange(text, mark), title: `${mark.label}: ${mark.reason}` });

/** The places in a text of those marks that are on its side. */
const markRanges = (text, marks, side) => marks.filter((mark) => mark.side === side && mark.start !== null).map((mark) => markRange(text, mark));

const drawMark = ({ label, reason }) => html("div", { class: "facts ratings" }, html("span", { class: "chip lost" }, label), html("bdi", {}, reason));

function drawText(name, language, spans, ranges, ...more) {
  const parts = spans.some(([piece]) => piece) ? marked(spans, ranges) : [html("i", {}, "empty")];
  return [html("dt", {}, name), html("dd", {}, html("div", { class: "text", ...language }, ...parts), ...more)];
}

function drawOutput(row, place, spans, query) {
  const [side, output] = [row.comparison.sides[place], row.outputs[place]];
  const ratings = ratersOf(side, row);
  const marks = row.marks[place];
  const ranges = [...ratings.flatMap((rating) => ratedRanges(rating, output)), ...markRanges(output, marks, "target"), ...searchRanges(output, query)];
  const scores = html("small", {}, scoresOf(side, row.index).join(" · "));
  const trace = side.trace ? drawTrace(side.trace, row.index) : [];
  return drawText(side.label, data.target, spans, ranges, ...marks.map(drawMark), ...ratings.map((rating) => drawRating(rating, row, output)), scores, ...trace);
}

/** [name, text, language] for the source and the references that the study has. */
function givenTexts(row) {
  const references = row.references.map((text, place) => [data.references[place], text, data.target]);
  return data.hasSource ? [["Source", row.source, data.source], ...references] : references;
}

function drawSegment(row, { query }) {
  const facts = [
    html("b", {}, `#${row.index + 1}`),
    ...changesOf(row).map((change) => html("span", {}, change)),
    ...(row.comparison.stored ? [html("span", { class: `chip ${row.votes ? outcomeOf(row.votes) : ""}` }, votesOf(row))] : []),
    ...row.tags.map(({ name, meaning }) => html("span", { class: "chip tag", title: meaning }, name)),
    html("span", { class: "domain" }, row.domain),
    html("span", { class: "copy" }, "Copy as ", copyButton("Markdown", () => asMarkdown(row)), " ", copyButton("LaTeX", () => asLatex(row))),
  ];
  const rangesIn = (text, language) => [...(language === data.source ? markRanges(text, row.marks.flat(), "source") : []), ...searchRanges(text, query)];
  const texts = [
    ...givenTexts(row).flatMap(([name, text, language]) => drawText(name, language, [[text, false]], rangesIn(text, language))),
    ...differenceSpans(...row.outputs).flatMap((spans, place) => drawOutput(row, place, spans, query)),
  ];
  return html("li", { tabindex: -1 }, html("div", { class: "facts heading" }, ...facts), html("dl", { class: "texts" }, ...texts));
}
