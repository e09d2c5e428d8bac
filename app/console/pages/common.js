// What every page uses. Words only ever enter a page as text, never as HTML.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

/** A screen reader repeats whatever is written to a live region, even if it is the same. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Builds the children anew only when `key` has changed, and gives the focus back to the control with the same id. */
export function fill(target, key, build) {
  const written = JSON.stringify(key);
  if (target.filledFor === written) return;
  target.filledFor = written;
  const focused = target.contains(document.activeElement) && document.activeElement.id;
  target.replaceChildren(...build());
  if (focused) $(focused)?.focus();
}

/** GET, or with a body POST. It throws an error whose message staff can read. */
export async function api(name, body, method = "POST") {
  const sent = body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`/api/${name}`, { ...(body && { method, ...sent }), signal: AbortSignal.timeout(60000) }).catch(() => {
    throw new Error("The exhibit is not answering.");
  });
  if (response.status === 401 && name !== "sign-in") location.replace(`/sign-in${location.hash}`);
  if (response.ok) return response.json();
  const words = response.status === 413 ? "That is too large. The limit for a logo is 8 MB." : (await response.json().catch(() => ({}))).error;
  throw Object.assign(new Error(words ?? "Something went wrong."), { status: response.status });
}

let toastTimer;
export function toast(words, isBad = false) {
  Object.assign($("toast"), { textContent: words, className: isBad ? "bad" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), isBad ? 9000 : 3000);
}

/** Makes a change, and says how it went. */
export async function act(name, body = {}, done = "") {
  try {
    const answer = await api(name, body);
    if (done) toast(done);
    return answer;
  } catch (error) {
    toast(error.message, true);
  }
}

/** For a drag: one request at a time, and then only the latest value. `isBusy` holds until the exhibit shows it. */
export function sender(name) {
  let waiting, isSending, sentAt = -Infinity;
  async function send(body) {
    waiting = body;
    if (isSending) return;
    isSending = true;
    while (waiting) {
      const next = waiting;
      waiting = null;
      await act(name, next);
    }
    isSending = false;
    sentAt = performance.now();
  }
  send.isBusy = () => isSending || performance.now() - sentAt < 1200;
  return send;
}

export function confirmed(words, yes) {
  $("question-words").textContent = words;
  $("yes").textContent = yes;
  $("question").returnValue = "";
  $("question").showModal();
  return new Promise((resolve) => ($("question").onclose = () => resolve($("question").returnValue === "yes")));
}

/** Does `work` again and again, but only while `target` can be seen, so that nobody's pocket costs the exhibit anything. */
export async function whileSeen(target, seconds, work) {
  for (;;) {
    const isSeen = !document.hidden && !target.parentNode.closest("[hidden]");
    if (isSeen) await work().catch(console.debug);
    await new Promise((resolve) => setTimeout(resolve, isSeen ? 1000 * seconds : 100));
  }
}

export function livePicture(image) {
  whileSeen(image, 0.4, async () => {
    const response = await fetch("/picture.jpg", { signal: AbortSignal.timeout(15000) }).catch(() => null);
    const before = image.src;
    if (response?.ok) {
      image.src = URL.createObjectURL(await response.blob());
      await image.decode();
      URL.revokeObjectURL(before);
    }
    image.hidden = !response?.ok;
  });
}

export const thumbnail = (url) => (url ? element("img", { src: url, alt: "", loading: "lazy", className: "thumbnail" }) : element("span", { className: "thumbnail" }));
export const options = (pairs) => pairs.map(([value, words]) => element("option", { value }, words));
