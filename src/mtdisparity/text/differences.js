// Marking where two outputs differ. This is the twin of differences.py, which explains each step.

/** Each of two texts as a list of [piece, differs] spans. */
const differenceSpans = (() => {
  const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
  const WORD = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}_\u200c\u200d])+`;
  const CHARACTER = String.raw`(?:\p{RI}{2}|\P{White_Space})(?:[\u200d\u17d2\u1039]\P{White_Space}|[\p{M}\p{EMod}\u0e33\u0eb3])*`;
  const SPACED_UNIT = new RegExp(String.raw`(\p{White_Space}*)(${WORD}|${CHARACTER}|$)`, "gu");
  const WINDOW_UNITS = 2000;

  function pieces(text) {
    return [...text.matchAll(SPACED_UNIT)].filter(([whole]) => whole).map(([, space, unit]) => ({ space, unit }));
  }

  /** Python's order of strings: by code point, where JavaScript's goes by UTF-16. */
  function comesAfter(left, right) {
    let at = 0;
    while (at < left.length && left[at] === right[at]) at++;
    return (left.codePointAt(at) ?? -1) > (right.codePointAt(at) ?? -1);
  }

  function* shared(left, right) {
    let [start, leftEnd, rightEnd] = [0, left.length, right.length];
    for (; start < Math.min(leftEnd, rightEnd) && left[start] === right[start]; start++) yield [start, start];
    while (start < Math.min(leftEnd, rightEnd) && left[leftEnd - 1] === right[rightEnd - 1]) yield [--leftEnd, --rightEnd];
    const windows = Math.ceil((Math.max(leftEnd, rightEnd) - start) / WINDOW_UNITS);
    const edges = (end, index) => [index, index + 1].map((edge) => start + Math.floor(((end - start) * edge) / windows));
    for (let index = 0; index < windows; index++) {
      const [here, there] = [edges(leftEnd, index), edges(rightEnd, index)];
      for (const [i, j] of subsequence(left.slice(...here), right.slice(...there))) yield [here[0] + i, there[0] + j];
    }
  }

  function* subsequence(left, right) {
    const bit = (j) => 1n << BigInt(j);
    const places = new Map();
    right.forEach((unit, j) => places.set(unit, (places.get(unit) ?? 0n) | bit(j)));
    const everywhere = bit(right.length) - 1n;
    const rows = [everywhere];
    for (const unit of left) {
      const matches = rows.at(-1) & (places.get(unit) ?? 0n);
      rows.push(((rows.at(-1) + matches) | (rows.at(-1) - matches)) & everywhere);
    }
    for (let [i, j] = [left.length, right.length]; i && j; ) {
      if (left[i - 1] === right[j - 1]) yield [--i, --j];
      else if (rows[i] & bit(j - 1)) j--;
      else i--;
    }
  }

  function spans(ours, theirs, partners) {
    const runs = [];
    const add = (text, differs) => {
      if (runs.at(-1)?.[1] === differs) runs.at(-1)[0] += text;
      else if (text) runs.push([text, differs]);
    };
    ours.forEach(({ space, unit }, place) => {
      const [partner, previous] = [partners.get(place), place ? partners.get(place - 1) : -1];
      if (partner === undefined) add(space, previous === undefined);
      else add(space, previous === partner - 1 && space !== theirs[partner].space);
      add(unit, partner === undefined);
    });
    return runs;
  }

  return function markDifferences(left, right) {
    if (comesAfter(left, right)) return markDifferences(right, left).reverse();
    const [ours, theirs] = [pieces(left), pieces(right)];
    const pairs = [...shared(ours.map(({ unit }) => unit), theirs.map(({ unit }) => unit))];
    return [spans(ours, theirs, new Map(pairs)), spans(theirs, ours, new Map(pairs.map(([i, j]) => [j, i])))];
  };
})();
