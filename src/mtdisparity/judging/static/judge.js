"use strict";

// The page's own address is the judge's secret link; every request goes below it.
const link = location.pathname;
const element = (id) => document.getElementById(id);
const answerButtons = document.querySelectorAll("[data-answer]");
// Keys by position, so that they work under any layout or input method.
const KEYS = {
  Digit1: "answer-a", Numpad1: "answer-a", ArrowLeft: "answer-a",
  Digit2: "answer-tie", Numpad2: "answer-tie",
  Digit3: "answer-b", Numpad3: "answer-b", ArrowRight: "answer-b",
  KeyU: "undo", Backspace: "undo",
};
const RETRY_MILLISECONDS = 2000;
const TIMEOUT_MILLISECONDS = 30000;

let state = null;

function showSpans(target, spans) {
  target.replaceChildren(...spans.map(([text, differs]) => {
    const node = document.createElement(differs ? "mark" : "span");
    node.textContent = text;
    return node;
  }));
}

function render() {
  const { item, done, total } = state;
  element("progress").max = total || 1;
  element("progress").value = done;
  element("count").textContent = `${done} of ${total}`;
  element("item").hidden = element("answers").hidden = !item;
  element("finished").hidden = Boolean(item);
  if (item) {
    element("source").textContent = item.source;
    showSpans(element("output-a"), item.a);
    showSpans(element("output-b"), item.b);
  }
  scrollTo(0, 0);
}

function setWaiting(waiting) {
  for (const button of answerButtons) button.disabled = waiting || !state?.item;
  element("undo").disabled = waiting || !state?.last;
}

function notify(message) {
  element("notice").textContent = message;
}

// The server counts a repeated request once, so it is safe to try until one is answered.
async function requestUntilAnswered(method, path, body) {
  for (;;) {
    try {
      const response = await fetch(link + path, {
        method,
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
      });
      if (response.status < 500) return response.ok ? await response.json() : null;
    } catch {
      // The network or the server is down: the same to a judge as a server error.
    }
    notify(method === "GET" ? "No connection. Trying again…" : "Not saved yet: no connection. Trying again…");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

async function send(method, path, body) {
  setWaiting(true);
  const reply = await requestUntilAnswered(method, path, body);
  const next = reply ?? await requestUntilAnswered("GET", "/state");
  if (!next) return notify("This link no longer works. Please ask the organizer for a new one.");
  notify(reply ? "" : "The organizer has changed the items, so that answer was not saved. Please go on here.");
  // Once read, the instructions give their room to the texts.
  if (state?.done === 0 && next.done > 0) element("instructions").open = false;
  state = next;
  render();
  setWaiting(false);
}

function onPress(button, action) {
  button.addEventListener("click", (event) => {
    // The second half of a double click would answer an item that nobody has read.
    if (event.detail < 2) action();
  });
}

for (const button of answerButtons) {
  onPress(button, () => send("PUT", `/votes/${state.item.id}`, { answer: button.dataset.answer }));
}
element("undo").addEventListener("click", () => send("DELETE", `/votes/${state.last}`));

addEventListener("keydown", (event) => {
  if (!(event.code in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!event.repeat) element(KEYS[event.code]).click();
});

send("GET", "/state");
