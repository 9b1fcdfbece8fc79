// The decoder's trace of one output: its phrases, and what each feature gave them.

function drawTrace({ features, segments }, index) {
  const phrases = segments[index];
  if (!phrases?.length) return [];
  const figures = (values) => values.map((value) => html("td", { class: "number" }, plain(value)));
  const rows = phrases.map(([first, last, source, target, unknown, ...values]) =>
    html(
      "tr",
      {},
      html("td", data.target, target, unknown ? html("span", { class: "chip lost", lang: "en" }, "unknown") : ""),
      html("td", data.source, source),
      html("td", { class: "number" }, first === last ? `${first + 1}` : `${first + 1}–${last + 1}`),
      ...figures(values),
    ),
  );
  const header = [
    ...["Output", "Source"].map((name) => html("th", {}, name)),
    ...["Source words", "Score", ...features].map((name) => html("th", { class: "number" }, name)),
  ];
  const table = html("table", {}, html("thead", {}, html("tr", {}, ...header)), html("tbody", {}, ...rows));
  const unknown = phrases.filter(([, , , , copied]) => copied).length;
  const summary = `Decoder's trace: ${counted(phrases.length, "phrase")}${unknown ? `, ${counted(unknown, "unknown word")}` : ""}`;
  const note = html("p", { class: "note" }, "In output order. Each feature's values are multiplied by its weights, and add up to the score.");
  return [html("details", { class: "trace" }, html("summary", {}, summary), html("div", { class: "scroll", tabindex: 0 }, table), note)];
}
