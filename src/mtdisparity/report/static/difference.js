// Marking where two outputs differ, by their longest common subsequence.

// Words in scripts that put spaces between them, and single characters elsewhere.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const UNIT = new RegExp(`(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}_])+|.\\p{M}*`, "gsu");
const MOST_CELLS = 4e6;

/** For each of two lists, which of its units the other lacks. */
function differing(left, right) {
  const marks = [left, right].map((units) => units.map(() => true));
  const share = (i, j) => (marks[0][i] = marks[1][j] = false);
  let [start, leftEnd, rightEnd] = [0, left.length, right.length];
  for (; start < Math.min(leftEnd, rightEnd) && left[start] === right[start]; start++) share(start, start);
  while (start < Math.min(leftEnd, rightEnd) && left[leftEnd - 1] === right[rightEnd - 1]) share(--leftEnd, --rightEnd);

  const [height, width] = [leftEnd - start + 1, rightEnd - start + 1];
  if (height * width > MOST_CELLS) return marks;
  const common = new Uint16Array(height * width);
  const same = (i, j) => left[start + i] === right[start + j];
  for (let i = height - 2; i >= 0; i--) {
    for (let j = width - 2; j >= 0; j--) {
      const at = i * width + j;
      common[at] = same(i, j) ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
    }
  }
  for (let i = 0, j = 0; i < height - 1 && j < width - 1; ) {
    if (same(i, j)) share(start + i++, start + j++);
    else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) i++;
    else j++;
  }
  return marks;
}

/** Each of two texts as a list of strings and <mark> elements. */
function markDifferences(texts) {
  const units = texts.map((text) => text.match(UNIT) ?? []);
  return differing(...units).map((marks, side) => {
    const runs = [];
    units[side].forEach((unit, index) => {
      // A shared space between two changed words would only chop the mark in two.
      const differs = marks[index] || Boolean(unit === " " && marks[index - 1] && marks[index + 1]);
      if (runs.at(-1)?.differs === differs) runs.at(-1).text += unit;
      else runs.push({ text: unit, differs });
    });
    return runs.map(({ text, differs }) => (differs ? html("mark", {}, text) : text));
  });
}
