// Keeps the page as the server sees it, and says so when it cannot.

const SILENCE_MS = 12000; // the server speaks every 5 seconds
const RETRY_MS = 1500;

function holdsTyping(node) {
  const fields = [...(node.querySelectorAll?.("input") ?? [])];
  return fields.some((field) => field.value !== field.defaultValue && !field.form?.ariaBusy);
}

const keeping = {
  callbacks: {
    beforeNodeMorphed: (node) => !node.matches?.(".preview, .trouble"),
    beforeNodeRemoved: (node) => !holdsTyping(node),
    beforeAttributeUpdated: (name, element) =>
      name !== "aria-busy" &&
      !(["value", "checked"].includes(name) && element.matches("input:not([type=hidden]), textarea")),
  },
};

/** Redraw an element, and leave the focus and whatever is being typed as they are. */
export function morph(element, html, morphStyle = "outerHTML") {
  Idiomorph.morph(element, html, { ...keeping, morphStyle });
}

/** Each region lists its parts in order. A part that has not changed is null. */
function patch(regions) {
  for (const [name, parts] of Object.entries(regions)) {
    const region = document.getElementById(name);
    for (const child of [...region.children]) if (!(child.id in parts)) child.remove();
    Object.entries(parts).forEach(([id, html], place) => {
      const part = document.getElementById(id);
      const there = region.children[place] ?? null;
      if (!part) {
        region.insertBefore(document.createRange().createContextualFragment(html), there);
        return;
      }
      if (part !== there) region.insertBefore(part, there);
      if (html !== null) morph(part, html);
    });
  }
  document.dispatchEvent(new Event("changed"));
}

let stream, timer;
let seen = document.body.dataset.seen;
let shutOut = false;

function showOffline(offline) {
  if (!shutOut) document.getElementById("offline").hidden = !offline;
}

function hangUp() {
  stream?.close();
  clearTimeout(timer);
}

function heard() {
  if (shutOut) location.reload();
  showOffline(false);
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
}

async function lost() {
  hangUp();
  showOffline(true);
  timer = setTimeout(connect, RETRY_MS);
  // A stream does not say why it failed, and a replaced link must not pass for a bad signal.
  const response = await fetch("static/bone.svg", { method: "HEAD" }).catch(() => null);
  if (response?.status === 404 && !shutOut) {
    shutOut = true;
    const notice = document.createElement("main");
    notice.role = "alert";
    notice.textContent = "This link no longer opens the table. Ask the GM for a new one.";
    document.body.replaceChildren(notice);
  }
}

function connect() {
  hangUp();
  // A browser allows six connections to one server, so a tab out of sight gives up its own.
  if (document.hidden) return;
  stream = new EventSource(`events?seen=${seen}`);
  seen = "";
  timer = setTimeout(lost, SILENCE_MS);
  stream.addEventListener("alive", heard);
  stream.addEventListener("error", lost);
  stream.addEventListener("message", (event) => {
    heard();
    if (!shutOut) patch(JSON.parse(event.data));
  });
}

if (seen) {
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  window.addEventListener("offline", lost);
  window.addEventListener("pagehide", hangUp);
  window.addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
