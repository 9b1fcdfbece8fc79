// Taking things out of the page: the list as TSV, a segment as Markdown or LaTeX, and the plots as a picture.

const PICTURE_SCALE = 3;
const PICTURE_STYLES = ["fill", "fill-opacity", "stroke", "stroke-width", "font-size", "font-weight"];
/** TeX finds no place of its own to break a line of these scripts. */
const UNSPACED_PIECE = /(?:[ー\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]\p{M}*){1,10}[、。，」）]*/gu;

function download(name, blob) {
  const url = URL.createObjectURL(blob);
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** As in the tidy tables, text that a spreadsheet would evaluate gets an apostrophe. */
function tsvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = value.replace(/[\t\r\n]+/g, " ").replace(/^'*[=+\-@＝＋－＠]/, "'$&");
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** `delta_` columns are gains, as in analysis/segments.tsv. Where lower is better, `change_` is the score's own. */
function asTsv(rows, kind) {
  const votesColumn = labelOfKind(kind).toLowerCase();
  const columns = [
    ["system", (row) => row.comparison.sides[0].name],
    ["baseline", (row) => row.comparison.sides[1].name],
    ["segment", (row) => row.index + 1],
    ["domain", (row) => row.domain],
    ...data.metrics.flatMap((metric) => [
      ...(metric.direction < 0 ? [[`change_${metric.metric}`, (row) => row.change(metric)]] : []),
      [`delta_${metric.metric}`, (row) => row.gain(metric)],
    ]),
    [votesColumn, (row) => row.votes && voteSum(row)],
    ["tags", (row) => row.tags.map(({ name }) => name).join(" ")],
    ["source", (row) => row.source],
    ...data.references.map((_, place) => [`reference${place + 1}`, (row) => row.references[place]]),
    ["system_output", (row) => row.outputs[0]],
    ["baseline_output", (row) => row.outputs[1]],
  ];
  const line = (cells) => `${cells.map(tsvCell).join("\t")}\n`;
  const lines = [line(columns.map(([name]) => name)), ...rows.map((row) => line(columns.map(([, cell]) => cell(row))))];
  return new Blob(lines, { type: "text/tab-separated-values" });
}

/** A segment's heading, and a [name, text] pair for each of its texts, with the differences stressed. */
function quoted(row, escape, stress) {
  const facts = [`Segment ${row.index + 1}`, ...changesOf(row), ...(row.votes ? [votesOf(row)] : [])];
  const outputs = differenceSpans(...row.outputs).map((spans, place) => [
    escape(row.comparison.sides[place].label),
    spans.map(([piece, differs]) => (differs ? stress(escape(piece)) : escape(piece))).join(""),
  ]);
  return [escape(facts.join("; ")), [...givenTexts(row).map(([name, text]) => [name, escape(text)]), ...outputs]];
}

function asMarkdown(row) {
  const escape = (text) => text.replace(/[\\`*_|~$[\]<&]/g, "\\$&");
  // Stars do not stress text that begins with punctuation inside a word, as Japanese often does.
  const [heading, texts] = quoted(row, escape, (text) => `<b>${text}</b>`);
  return [`| | ${heading} |`, "|---|---|", ...texts.map((cells) => `| ${cells.join(" | ")} |`), ""].join("\n");
}

function asLatex(row) {
  const escape = (text) =>
    [...text].map((character) => data.latex.escapes[character] ?? character).join("").replace(UNSPACED_PIECE, (piece) => piece + data.latex.lineBreak);
  const [heading, texts] = quoted(row, escape, (text) => `\\textbf{${text}}`);
  const body = [
    String.raw`\begin{tabular}{p{0.2\linewidth}p{0.7\linewidth}}`,
    String.raw`\toprule`,
    String.raw` & ${heading} \\`,
    String.raw`\midrule`,
    ...texts.map((cells) => String.raw`${cells.join(" & ")} \\`),
    String.raw`\bottomrule`,
    String.raw`\end{tabular}`,
  ].join("\n");
  const engine = new RegExp(data.latex.beyondPdflatex).test(body) ? ", and XeLaTeX or LuaLaTeX with a font that has these letters" : "";
  return `% Needs \\usepackage{booktabs}${engine}\n${body}\n`;
}

/** Browsers keep the clipboard from pages served over plain HTTP, so there the text is shown instead. */
function copyButton(format, text, attributes = { class: "link" }) {
  const button = html("button", { type: "button", ...attributes }, format);
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "copied";
      setTimeout(() => (button.textContent = format), 1500);
    } catch {
      const shown = html("pre", {}, text());
      const around = button.closest("li, #listed");
      around.querySelector(":scope > pre")?.remove();
      around.append(shown);
      getSelection().selectAllChildren(shown);
    }
  };
  return button;
}

/** The plots side by side, in light colours whatever the page's are, and with no need of its style sheet. */
function asPicture(plots, title) {
  const [width, height] = [PLOT.width * plots.length, PLOT.height + PLOT.top];
  const heading = svg("text", { x: PLOT.left, y: 18, class: "title" }, title);
  const copies = plots.map((plot, place) =>
    svg("g", { class: plot.getAttribute("class"), transform: `translate(${PLOT.width * place} ${PLOT.top})` }, ...plot.cloneNode(true).children),
  );
  const picture = svg("svg", { width, height, class: "picture", "font-family": "sans-serif" }, svg("rect", { width, height, fill: "white" }), heading, ...copies);
  document.body.append(picture);
  const styled = [...picture.querySelectorAll("rect, line, text, circle")].map((node) => {
    const style = getComputedStyle(node);
    return [node, Object.fromEntries(PICTURE_STYLES.map((name) => [name, style.getPropertyValue(name)]))];
  });
  const overhang = Math.ceil(2 * PLOT.left + heading.getComputedTextLength()) - width;
  picture.remove();
  for (const [node, attributes] of styled) fill(node, attributes, []);
  if (overhang > 0) heading.setAttribute("font-size", (14 * (width - 2 * PLOT.left)) / (width - 2 * PLOT.left + overhang));
  return new XMLSerializer().serializeToString(picture);
}

async function asPng(picture) {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PICTURE_SCALE * image.width, PICTURE_SCALE * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
