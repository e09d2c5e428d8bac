// The page Show. `form` is the show as the server describes it, and `draft` holds only what has been changed.
import { $, api, confirmed, element, fill, options, setText, thumbnail, toast } from "./common.js";
import { showHours } from "./show-hours.js";

const COLOURS = { background: "Background", panel: "Behind words", text: "Words", quiet: "Small words", accent: "Highlights", second: "Second highlights" };
let form, draft, entries, chosen, unchanged, checkTimer, checks = 0, isStale;

const edits = () => ({ ...draft, entries: entries.map((entry) => entry.edits) });
const isChanged = () => Boolean(form && !form.broken) && JSON.stringify(edits()) !== unchanged;
const languages = () => (draft.languages ?? form.languages).map((id) => form.known_languages.find((each) => each.id === id));
const wordsOf = (entry, key, code) => entry.edits[key][code] ?? entry[key][code] ?? "";
const titleOf = (entry) => wordsOf(entry, "title", languages()[0]?.code) || entry.name;
const isOn = (entry) => entry.edits.enabled ?? entry.enabled;
let nextKey = 0;
const newEntry = (entry) => ({ ...entry, key: nextKey++, edits: { source: entry.source, title: {}, caption: {} } });

export async function openShow() {
  if (!isChanged()) begin(await api("show").catch((error) => ({ broken: error.message })));
}

function begin(answer) {
  form = answer;
  isStale = false;
  fill($("messages"), [], () => []);
  $("show-broken").hidden = !form.broken;
  $("show-form").hidden = Boolean(form.broken);
  $("show-broken").querySelector("pre").textContent = form.broken ?? "";
  if (form.broken) return showState();
  draft = { revision: form.revision, invitation: {}, theme: {} };
  entries = form.entries.map(newEntry);
  chosen = null;
  unchanged = JSON.stringify(edits());
  showHours(form, (hours) => changed(Object.assign(draft, hours)));
  showLanguages();
  showColours(form.theme);
  $("theme-name").value = form.theme.name;
  $("base").value = form.theme.base;
  $("logo").value = "";
  changed();
}

function changed() {
  showEntries();
  showState();
  $("remove-logo").hidden = !(draft.logo ?? form.has_logo);
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, 300);
}

function showState(mistake = "") {
  const has = isChanged();
  const words = isStale ? "Someone else has changed the show. Discard your changes to see theirs." : mistake ? `Mend this first. ${mistake}` : has ? "Changes not yet published." : "Visitors see this version.";
  setText($("draft-state"), form.broken ? "" : words);
  $("publish").hidden = !has;
  $("publish").disabled = isStale || Boolean(mistake);
  $("discard").hidden = !(has || isStale);
  $("undo").hidden = has || isStale || !form.can_undo;
}

async function check() {
  const mine = ++checks;
  const playing = entries.filter(isOn);
  const asked = { edits: edits(), place: Math.max(playing.indexOf(chosen), 0), language: $("preview-language").value };
  const { errors, warnings, picture, status } = await api("show/preview", asked).catch((error) => ({ errors: [error.message], warnings: [], status: error.status }));
  if (mine !== checks) return;
  isStale = status === 409;
  if (picture) Object.assign($("preview"), { src: picture, hidden: false });
  const found = [
    ...errors.map((line) => ["problem error", "This must be mended", named(line, entries)]),
    ...warnings.map((line) => ["problem", "Worth a look", named(line, line.includes("].params") ? entries : playing)]),
  ];
  fill($("messages"), found, () => found.map(([className, heading, line]) => element("li", { className }, element("h3", {}, heading), element("p", {}, line))));
  showState(named(errors[0] ?? "", entries));
}

/** `check` speaks of the file's keys, and staff know titles and labels. */
function named(line, among) {
  return line
    .replace(/^presets\[(\d+)\]\.?/, (whole, number) => (among[number - 1] ? `${titleOf(among[number - 1])}, ` : whole))
    .replace(/theme\.(\w+)/g, (whole, role) => `“${COLOURS[role] ?? role}”`)
    .replace(/into ([\w@]+)\. Write a table.*/, (whole, code) => `into ${form.known_languages.find((each) => each.code === code)?.name ?? code}.`);
}

function showEntries() {
  const key = [entries.map((entry) => [entry.key, isOn(entry)]), chosen?.key, languages()];
  fill($("entries"), key, () => entries.map(row));
  for (const entry of entries) setText($(`title-${entry.key}`), titleOf(entry));
}

function row(entry, place) {
  const title = titleOf(entry);
  const button = (id, face, words, onclick, disabled) => element("button", { id: `${id}-${entry.key}`, className: "square", ariaLabel: words, title: words, disabled, onclick: () => changed(onclick()) }, face);
  const move = (by) => entries.splice(place + by, 0, ...entries.splice(place, 1));
  const open = element(
    "button",
    { id: `open-${entry.key}`, className: "entry", ariaExpanded: String(entry === chosen), onclick: () => changed((chosen = entry === chosen ? null : entry)) },
    thumbnail(entry.picture),
    element("span", {}, element("strong", { id: `title-${entry.key}` }), element("span", { className: "quiet small" }, isOn(entry) ? "Edit" : "Left out")),
  );
  const up = button("up", "↑", `Move ${title} earlier`, () => move(-1), place === 0);
  const down = button("down", "↓", `Move ${title} later`, () => move(1), place === entries.length - 1);
  return element("li", { className: isOn(entry) ? "" : "off" }, element("div", { className: "row tight" }, open, up, down), entry === chosen && editor(entry, place));
}

function wordsField(label, tag, maxLength, language, value, write) {
  const input = element(tag, { value, maxLength, dir: "auto", lang: language.code.replace("_", "-") });
  input.oninput = () => {
    $("preview-language").value = language.code;
    changed(write(input.value));
  };
  return element("label", {}, label, input);
}

function editor(entry, place) {
  /** What the other languages' boxes show is published too. */
  const write = (key, code, words) => {
    for (const each of languages()) if (wordsOf(entry, key, each.code)) entry.edits[key][each.code] = wordsOf(entry, key, each.code);
    entry.edits[key][code] = words;
  };
  const field = (language, key, label, tag, most) =>
    wordsField(`${label} (${language.name})`, tag, most, language, wordsOf(entry, key, language.code), (words) => write(key, language.code, words));
  const dwell = element("input", { type: "number", min: 1, max: 604800, value: entry.edits.dwell ?? entry.dwell });
  dwell.oninput = () => changed((entry.edits.dwell = dwell.value ? Math.round(dwell.value) : undefined));
  const on = element("input", { id: `enabled-${entry.key}`, type: "checkbox", checked: !isOn(entry), onchange: () => changed((entry.edits.enabled = !on.checked)) });
  const remove = element("button", { disabled: entries.length === 1 }, "Remove from the show");
  remove.onclick = () => {
    changed(entries.splice(place, 1));
    $("add").focus();
  };
  return element(
    "div",
    { className: "stack editor" },
    languages().length > 1 && element("p", { className: "quiet small" }, "If you change what it says, change every language."),
    languages().flatMap((language) => [field(language, "title", "Title", "input", 100), field(language, "caption", "Caption", "textarea", 500)]),
    element("label", {}, "Seconds on show when nobody is playing", dwell),
    element("div", { className: "row spread" }, element("label", { className: "tick" }, on, "Leave out for now"), remove),
  );
}

function showLanguages() {
  const used = languages();
  const choose = (ids) => {
    draft.languages = ids;
    showLanguages();
    changed();
  };
  const ids = used.map((each) => each.id);
  fill($("languages"), [ids, form.revision], () =>
    form.known_languages.map(({ id, name }) => {
      const checked = ids.includes(id);
      const onchange = () => choose(checked ? ids.filter((other) => other !== id) : [...ids, id]);
      return element("label", { className: "tick" }, element("input", { id: `language-${id}`, type: "checkbox", checked, disabled: checked && ids.length === 1, onchange }), name);
    }),
  );
  $("first-language").replaceChildren(...options(used.map(({ id, name }) => [id, name])));
  $("first-language").onchange = ({ target }) => choose([...new Set([target.value, ...ids])]);
  $("preview-language").replaceChildren(...options(used.map(({ code, name }) => [code, name])));
  $("invitation").replaceChildren(
    ...used.map((each) => wordsField(each.name, "input", 100, each, draft.invitation[each.code] ?? form.invitation[each.code], (words) => (draft.invitation[each.code] = words))),
  );
}

function showColours(theme) {
  const input = (role) => element("input", { type: "color", value: theme[role], oninput: ({ target }) => changed((draft.theme[role] = target.value)) });
  $("colours").replaceChildren(...Object.entries(COLOURS).map(([role, words]) => element("label", { className: "tick" }, input(role), words)));
}

function showLibrary() {
  const topics = new Map();
  for (const each of form.built_in) topics.set(each.topic, [...(topics.get(each.topic) ?? []), each]);
  const tile = (exhibit) => {
    const title = exhibit.title.en || exhibit.name;
    const onclick = () => {
      entries.push((chosen = newEntry(exhibit)));
      $("library").close();
      changed();
      $(`open-${chosen.key}`).focus();
    };
    const isIn = entries.some((entry) => entry.name === exhibit.name);
    return element("li", {}, element("button", { onclick }, thumbnail(exhibit.picture), isIn && element("span", { className: "badge" }, "In the show"), element("strong", {}, title)));
  };
  $("built-in").replaceChildren(...[...topics].flatMap(([topic, some]) => [element("h3", { className: "heading" }, topic), element("ul", { className: "tiles" }, some.map(tile))]));
  $("library").showModal();
}

async function write(name, body, done) {
  clearTimeout(checkTimer);
  checks++;
  try {
    begin(await api(name, body));
    toast(done);
  } catch (error) {
    toast(error.message, true);
    if (!form.broken) check();
  }
}

$("add").onclick = showLibrary;
$("preview-language").onchange = check;
$("theme-name").oninput = () => changed((draft.theme.name = $("theme-name").value));
$("base").onchange = () => {
  for (const role in COLOURS) draft.theme[role] = "";
  draft.theme.base = $("base").value;
  showColours(form.themes[$("base").value]);
  changed();
};
$("logo").onchange = async () => {
  try {
    if ($("logo").files[0]) changed((draft.logo = await api("show/logo", $("logo").files[0], "PUT")));
    toast("");
  } catch (error) {
    $("logo").value = "";
    toast(error.message, true);
  }
};
$("remove-logo").onclick = () => changed((draft.logo = $("logo").value = ""));
$("publish").onclick = () => write("show/publish", edits(), "Published. It is on the screen in a moment.");
$("undo").onclick = async () => {
  if (await confirmed("Put the show back as it was before it was last published? Those changes will be lost.", "Undo it")) write("show/undo", { revision: form.revision }, "The show is back as it was.");
};
$("discard").onclick = async () => {
  if (!isChanged() || (await confirmed("Discard the changes that you have not published?", "Discard them"))) write("show", undefined, "This is the show that visitors see.");
};
addEventListener("beforeunload", (event) => isChanged() && event.preventDefault());
