// What a form holds, and getting it to the server.

const PAUSES_MS = [300, 1000, 2000];
const PATIENCE_MS = 60000;

function touched(field) {
  if (field.type === "select-one") return [...field.options].some((o) => o.selected !== o.defaultSelected);
  return field.type === "hidden" || field.value !== field.defaultValue || field.checked !== field.defaultChecked;
}

/** An edit sends only what was touched, so that it never writes over a change made meanwhile. */
export function valuesOf(form, submitter) {
  const data = new FormData(form);
  const fields = [...form.querySelectorAll("input[name], select[name], textarea[name]")];
  const sent = "touched" in form.dataset ? fields.filter(touched) : fields;
  const values = Object.fromEntries(sent.map((field) => [field.name, data.getAll(field.name)]));
  if (submitter?.name) values[submitter.name] = [submitter.value];
  return values;
}

export function filesOf(form) {
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ name: file.name, data: reader.result.split("base64,")[1] ?? "" });
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(file);
    });
  const field = form.querySelector("[type=file]");
  const files = [...(field?.files ?? [])];
  // The server would hang up on the upload, which a browser reports only as a lost connection.
  if (files.reduce((size, file) => size + file.size, 0) > field?.dataset.largest) {
    throw new Error(`That is too large: the limit is ${(field.dataset.largest / 1024).toLocaleString("en")} KiB.`);
  }
  return Promise.all(files.map(read));
}

/** crypto.randomUUID is missing on plain HTTP, which is how phones arrive. */
export function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
}

export function escaped(text) {
  return Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
}

/** The server's reply, with a panel's HTML as `html`. A request's key makes trying again harmless. */
export async function ask(address, submission) {
  const options = submission && { method: "POST", body: JSON.stringify(submission) };
  for (const pause of [...PAUSES_MS, null]) {
    try {
      const response = await fetch(address, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
      if (response.headers.get("content-type") === "application/json") return await response.json();
      const text = await response.text();
      return response.ok ? { html: text } : { error: escaped(text) };
    } catch {
      if (pause) await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  const advice = submission ? " Send it again: if it did arrive, it will not apply twice." : "";
  return { error: `The table cannot be reached.${advice}`, unanswered: true };
}
