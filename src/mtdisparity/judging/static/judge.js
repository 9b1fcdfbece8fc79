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
const SLOW_MILLISECONDS = 1500;
const TIMEOUT_MILLISECONDS = 10000;
// Nobody reads an item this fast, so a press that comes sooner was meant for the one before.
const GLANCE_MILLISECONDS = 350;
const LOAD = { method: "GET", path: "/state" };
const REFUSALS = {
  PUT: {
    404: "The organizer has changed the items, so that answer was not saved. Please go on here.",
    409: "You have gone on in another tab or on another device, so that answer was not saved. Please go on here.",
  },
  DELETE: {
    404: "The organizer has changed the items, so nothing was undone. Please go on here.",
    409: "You have gone on in another tab or on another device, so nothing was undone. Please go on here.",
  },
};

let state = null;
// How far Undo may go. After a refusal it stops short of answers that this tab has never seen.
let undoable = Infinity;
let unsaved = false;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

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
  element("undo").disabled = waiting || !state?.last || !undoable;
}

function notify(message) {
  element("notice").textContent = message;
}

// The server counts a repeated request once, so it is safe to try until one is answered.
async function requestUntilAnswered({ method, path, body }) {
  const lead = method === "GET" ? "" : "Not saved yet. ";
  const slow = setTimeout(() => notify(`${lead}Waiting for the server…`), SLOW_MILLISECONDS);
  for (;;) {
    let trouble = "No connection.";
    try {
      const response = await fetch(link + path, {
        method,
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
      });
      if (response.status < 500) return { status: response.status, next: response.ok ? await response.json() : null };
      if (response.status === 500) trouble = "The server has a fault. Please tell the organizer.";
      if (response.status === 503) trouble = "The server cannot use its database. Please tell the organizer.";
    } catch (error) {
      if (error.name === "TimeoutError") trouble = "The server does not answer.";
    } finally {
      clearTimeout(slow);
    }
    notify(`${lead}${trouble} Trying again…`);
    await pause(RETRY_MILLISECONDS);
  }
}

// Phones reload a tab without asking, so an unsaved request is kept, to be sent again after a reload.
function swapUnsaved(request) {
  unsaved = Boolean(request);
  try {
    const kept = JSON.parse(sessionStorage.getItem(link));
    sessionStorage.setItem(link, JSON.stringify(request));
    return kept;
  } catch {
    return null; // Storage is switched off; the warning on leaving remains.
  }
}

async function send(request) {
  setWaiting(true);
  swapUnsaved(request === LOAD ? null : request);
  const reply = await requestUntilAnswered(request);
  swapUnsaved(null);
  const next = reply.next ?? (await requestUntilAnswered(LOAD)).next;
  if (!next) return notify("This link no longer works. Please ask the organizer for a new one.");
  notify(reply.next ? "" : REFUSALS[request.method]?.[reply.status] ?? "That was not saved. Please go on here.");
  undoable = reply.next ? undoable + { GET: 0, PUT: 1, DELETE: -1 }[request.method] : 0;
  // Once read, the instructions give their room to the texts.
  if (state?.done === 0 && next.done > 0) element("instructions").open = false;
  state = next;
  render();
  if (request !== LOAD) await pause(GLANCE_MILLISECONDS);
  setWaiting(false);
}

function changeVote(method, id, body) {
  return send({ method, path: `/votes/${id}?revision=${state.revision}`, body });
}

function onPress(button, action) {
  button.addEventListener("click", (event) => {
    // The second half of a double click would act on an item that nobody has seen.
    if (event.detail < 2) action();
  });
}

for (const button of answerButtons) {
  onPress(button, () => changeVote("PUT", state.item.id, { answer: button.dataset.answer }));
}
onPress(element("undo"), () => changeVote("DELETE", state.last));

addEventListener("keydown", (event) => {
  if (!(event.code in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!event.repeat) element(KEYS[event.code]).click();
});

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});

send(swapUnsaved(null) ?? LOAD);
