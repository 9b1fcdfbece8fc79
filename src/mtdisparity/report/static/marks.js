// Marks on a text: where it differs from the other output, the raters' errors, and what the search found.

const graphemes = new Intl.Segmenter();

/** The search looks in folded text, so each folded character remembers where it came from. */
function searchRanges(text, query) {
  if (!query) return [];
  const origins = [];
  let searched = "";
  for (const { segment, index } of graphemes.segment(text)) {
    searched += folded(segment);
    while (origins.length < searched.length) origins.push([index, index + segment.length]);
  }
  const ranges = [];
  for (let at = searched.indexOf(query); at >= 0; at = searched.indexOf(query, at + query.length)) {
    ranges.push({ start: origins[at][0], end: origins[at + query.length - 1][1], name: "hit" });
  }
  return ranges;
}

/** Spans count code points, and JavaScript's strings count UTF-16 units. */
function errorRange(text, { start, end, severity, category }) {
  const offset = (points) => [...text].slice(0, points).join("").length;
  const name = ["major", "critical"].includes(severity) ? "error major" : "error";
  return { start: offset(start), end: offset(end), name, title: `${severity} ${category}`.trim() };
}

function underRanges(text, from, to, ranges) {
  const inner = ranges.flatMap(({ start, end }) => [start, end]).filter((cut) => from < cut && cut < to);
  const cuts = [...new Set([from, ...inner, to])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, place) => {
    const piece = text.slice(cuts[place], end);
    const over = ranges.filter((range) => range.start < end && end <= range.end);
    const joined = (key, between) => [...new Set(over.map((range) => range[key]).filter(Boolean))].join(between);
    return over.length ? html("span", { class: joined("name", " "), title: joined("title", "; ") }, piece) : piece;
  });
}

/** `spans` are the text's [piece, differs] pairs. `ranges` may overlap them and each other. */
function marked(spans, ranges) {
  const text = spans.map(([piece]) => piece).join("");
  let end = 0;
  return spans.flatMap(([piece, differs]) => {
    const parts = underRanges(text, end, (end += piece.length), ranges);
    return differs ? [html("mark", {}, ...parts)] : parts;
  });
}
