// What taps and keys do. A page asks for it by attribute:
//   data-open     a button that shows the panel at this address
//   data-post     a form that is sent to this address
//   data-preview  a form that shows this address's answer while it is being filled in
//   data-answer   a form that answers the server's question about the action under way
//   data-live     a panel that follows the campaign

import { morph } from "./live.js";
import { ask, escaped, filesOf, newKey, valuesOf } from "./requests.js";

const DOUBLE_TAP_MS = 350;
const TYPING_MS = 150;
const TOAST_MS = 12000;

const [panel, question, toast, realDice] = ["panel", "question", "toast", "real-dice"].map((id) =>
  document.getElementById(id),
);
const unanswered = new WeakMap();
const previews = new WeakMap();
let shown, toastTimer, tapTimer;

function announce(html, refusal = false) {
  toast.hidden = false;
  toast.className = refusal ? "refusal" : "";
  toast.firstElementChild.innerHTML = html;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

function complain(html, near) {
  let place = near?.querySelector(".trouble");
  if (!place && panel.open) {
    place = Object.assign(document.createElement("p"), { className: "trouble", role: "alert" });
    panel.querySelector(":scope > div > .trouble")?.remove();
    panel.firstElementChild.append(place);
  }
  if (!place) return announce(html, true);
  place.innerHTML = html;
  place.scrollIntoView({ block: "nearest" });
}

function fill(dialog, html) {
  dialog.firstElementChild.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("input:not([type=hidden]), select");
  // A phone's keyboard would cover the form, so it comes up only for a field that must be typed.
  const covers = first?.type === "text" && !first.required && matchMedia("(pointer: coarse)").matches;
  (first && !covers ? first : dialog.querySelector("button")).focus();
  dialog.firstElementChild.scrollTop = 0;
}

async function open(address) {
  const { html, error } = await ask(address);
  if (error) return complain(error);
  shown = address;
  toast.hidden = true;
  fill(panel, html);
  panel.querySelectorAll("[data-preview]").forEach(preview);
}

/** One question at a time for each form: what is typed meanwhile is asked next. */
async function preview(form) {
  if (!form.isConnected) return;
  const output = form.parentElement.querySelector(".preview");
  const state = previews.get(form) ?? previews.set(form, {}).get(form);
  state.again = state.busy;
  if (state.busy) return;
  if (!form.checkValidity()) return output.replaceChildren();
  state.busy = true;
  const slow = setTimeout(() => (output.innerHTML = '<p class="quiet">Working it out…</p>'), 400);
  const reply = await ask(form.dataset.preview, { values: valuesOf(form) });
  clearTimeout(slow);
  state.busy = false;
  if (state.again || !form.checkValidity()) return preview(form);
  output.innerHTML = reply.result ?? reply.error;
}

/** The values of the button that was chosen, or null if the question was closed. */
function answerTo(html) {
  fill(question, html);
  return new Promise((resolve) => {
    question.onclose = () => question.open || resolve(null);
    question.onsubmit = (event) => resolve(valuesOf(event.target, event.submitter));
  });
}

/** Send an action, and again with each answer, until it is done, refused or called off (null). */
async function converse(address, submission) {
  for (;;) {
    const reply = await ask(address, submission);
    if (!reply.question) return reply;
    const answer = await answerTo(reply.question);
    if (!answer) return null;
    submission.dice = reply.dice;
    if (answer.yes) submission.yes = [...(submission.yes ?? []), ...answer.doomed];
    else if (answer.roll?.[0] === "rest") submission.ask = false;
    else submission.dice.push({ ...reply.die, face: answer.roll ? null : Number(answer.face[0]) });
  }
}

async function act(form, submitter) {
  const address = form.dataset.post;
  const filled = { values: valuesOf(form, submitter), files: await filesOf(form) };
  const same = address + JSON.stringify(filled);
  const earlier = unanswered.get(form);
  const submission = earlier?.same === same ? earlier.submission : { ...filled, request: newKey(), ask: !!realDice?.checked };
  const reply = await converse(address, submission);
  question.close();
  unanswered.set(form, reply?.unanswered && { same, submission });
  if (!reply) return;
  if (reply.error) return complain(reply.error, form);
  if (reply.go) return location.replace(reply.go);
  if (reply.open) return open(reply.open);
  if (reply.told || reply.clear) form.reset();
  form.parentElement?.querySelector(".preview")?.replaceChildren();
  if (reply.result) return void (form.querySelector(".preview").innerHTML = reply.result);
  if (panel.contains(form)) panel.close();
  announce(reply.told);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (!form.dataset.post || form.ariaBusy) return;
  form.ariaBusy = "true";
  form.querySelector(".trouble")?.replaceChildren();
  await act(form, event.submitter).catch((error) => complain(escaped(error.message), form));
  form.ariaBusy = null;
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.dataset.fill) {
    const field = document.getElementById(button.dataset.fill);
    field.value = button.textContent;
    return field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (event.detail) {
    document.body.dataset.tapped = "";
    clearTimeout(tapTimer);
    tapTimer = setTimeout(() => delete document.body.dataset.tapped, DOUBLE_TAP_MS);
  }
  if (button.dataset.open) open(button.dataset.open);
  if ("print" in button.dataset) print();
  if ("close" in button.dataset) {
    toast.hidden = true;
    button.closest("dialog")?.close();
  }
});

// A held key repeats, and must not undo a whole evening.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});

let typingTimer;
document.addEventListener("input", ({ target: { form } }) => {
  clearTimeout(typingTimer);
  if (form?.dataset.preview) typingTimer = setTimeout(preview, TYPING_MS, form);
});

document.addEventListener("changed", async () => {
  document.title = `${document.querySelector("h1").textContent} · Sawbones`;
  for (const form of document.querySelectorAll(":is(main, dialog[open]) [data-preview^='odds/']")) preview(form);
  if (!panel.open || !panel.querySelector("[data-live]")) return;
  const address = shown;
  const { html, error } = await ask(address);
  if (address !== shown) return;
  if (html) morph(panel.firstElementChild, html, "innerHTML");
  else complain(error);
});

if (realDice) {
  realDice.checked = localStorage.getItem("real-dice") === "true";
  realDice.addEventListener("change", () => localStorage.setItem("real-dice", realDice.checked));
}
