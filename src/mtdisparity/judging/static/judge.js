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
const NEW_ITEMS_MILLISECONDS = 10000;
const NOT_DONE = { PUT: "that answer was not saved", DELETE: "nothing was undone" };

let state = null;
// How far Undo may go. After a refusal it stops short of answers that this tab has never seen.
let undoable = Infinity;
let unsaved = false;
let nextCheck;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function showSpans(target, spans) {
  target.replaceChildren(...spans.map(([text, differs]) => {
    const node = document.createElement(differs ? "mark" : "span");
    node.textContent = text;
    return node;
  }));
}

function render() {
  const { item, done, total, over } = state;
  element("progress").max = total || 1;
  element("progress").value = done;
  element("count").textContent = `${done} of ${total}`;
  element("item").hidden = element("answers").hidden = !item;
  element("finished").hidden = Boolean(item) || over;
  element("over").hidden = !over;
  element("context").hidden = !(item?.before || item?.after);
  if (item) {
    element("before").textContent = item.before ?? "";
    element("within").textContent = item.source;
    element("after").textContent = item.after ?? "";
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
      if (response.ok) return { next: await response.json() };
      if (response.status === 404 || response.status === 409) return { cause: await response.text() };
      if (response.status < 500) return { cause: "The server refused the request" };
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
  clearTimeout(nextCheck);
  setWaiting(true);
  swapUnsaved(request === LOAD ? null : request);
  const reply = await requestUntilAnswered(request);
  swapUnsaved(null);
  const { next, cause } = reply.next ? reply : await requestUntilAnswered(LOAD);
  if (!next) return notify(cause);
  notify(reply.next || next.over ? "" : `${reply.cause}, so ${NOT_DONE[request.method]}.${next.item ? " Please go on here." : ""}`);
  undoable = reply.next ? undoable + { GET: 0, PUT: 1, DELETE: -1 }[request.method] : 0;
  // Once read, the instructions give their room to the texts.
  if (state?.done === 0 && next.done > 0) element("instructions").open = false;
  state = next;
  render();
  if (request !== LOAD) await pause(GLANCE_MILLISECONDS);
  setWaiting(false);
  if (!state.item) nextCheck = setTimeout(checkForNewItems, NEW_ITEMS_MILLISECONDS);
}

// A judge who has finished may be dealt more. The server may also have stopped for good, so failures are silent.
async function checkForNewItems() {
  const shown = state;
  const next = await fetch(link + LOAD.path).then((response) => response.json()).catch(() => null);
  if (state !== shown || unsaved) return;
  if (next?.item) {
    await send(LOAD);
    if (state.item) notify("There are new items for you.");
  } else if (next?.over && !state.over) {
    await send(LOAD);
  } else {
    nextCheck = setTimeout(checkForNewItems, NEW_ITEMS_MILLISECONDS);
  }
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
