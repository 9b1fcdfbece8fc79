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

/** Give a select its [value, label] choices, and keep the chosen one if it is still among them. */
function offer(select, choices) {
  const chosen = select.value;
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  if (choices.some(([value]) => String(value) === chosen)) select.value = chosen;
}

const plain = (value, decimals = 2) => (value === null ? "–" : value.toFixed(decimals).replace("-", "−"));

const signed = (value, decimals = 2) => (value > 0 ? "+" : "") + plain(value, decimals);

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A metric that runs from 0 to 1 needs more decimals than BLEU does. */
const decimalsOf = (metric) => Math.max(2, 2 - Math.floor(Math.log10(metric.step) + 1));
