// Building the page. Text only ever enters it as text nodes, so markup in a translation stays text.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Give a select its [value, label] choices. Where they are the same as before, an open list stays open. */
function offer(select, choices) {
  const values = choices.map(([value]) => value);
  if (String(values) === String([...select.options].map((option) => option.value))) return;
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
}

const plain = (value, decimals = 2) => (value === null ? "–" : value.toFixed(decimals).replace("-", "−"));

/** A difference gets more digits rather than read as none. */
function signed(value, decimals = 2) {
  const needed = Math.abs(value) > 1e-9 ? Math.ceil(-Math.log10(2 * Math.abs(value))) : 0;
  return (value > 0 ? "+" : "") + plain(value, Math.max(decimals, needed));
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
