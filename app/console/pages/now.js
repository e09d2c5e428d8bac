// The page Now. Its polling also keeps the header, and the list of exhibits on Controls, up to date.
import { $, act, api, confirmed, element, fill, livePicture, options, sender, setText, thumbnail, whileSeen } from "./common.js";

const sendVolume = sender("volume");
let now;

async function refresh() {
  const answer = await api("now").catch(() => null);
  $("offline").hidden = Boolean(answer);
  if (!answer) return;
  now = answer;
  const showing = now.exhibits.find((each) => each.showing);
  setText($("museum"), now.name || "Pegpond");
  $("sign-out").hidden = !now.has_password;
  const [worst] = now.state.tone === "good" ? now.problems : [];
  $("state").className = worst ? "busy" : now.state.tone;
  setText($("headline"), now.state.headline);
  setText($("more"), worst ? `But there is a problem. ${worst.headline}.` : now.state.more);
  setText($("showing"), now.state.tone === "rest" ? "Nothing" : (showing?.title ?? "Nothing yet"));
  if (!sendVolume.isBusy()) showVolume(Math.round(100 * now.volume));
  setText($("sleep"), now.asleep ? "Wake up" : "Sleep");
  setText($("sleep-words"), now.asleep ? "It is dark and silent." : "Make it dark and silent.");
  $("sleep").className = now.asleep ? "primary" : "";
  $("stay-open").hidden = Boolean(now.open_until);
  $("held-open").hidden = !now.open_until;
  setText($("held-words"), `Staying open until ${now.open_until}${now.open_until <= now.clock ? " tomorrow" : ""}`);
  setText($("clock"), now.clock);
  $("restart-row").hidden = !now.is_exhibit;
  fill($("problems"), now.problems.map((each) => each.headline + each.details.replace(/[\d.]/g, "")), () => now.problems.map(problem));
  fill($("exhibits"), now.exhibits, () => now.exhibits.map(tile));
  const playing = now.exhibits.filter((each) => each.place !== null).map((each) => [each.place, each.title]);
  fill($("controls-exhibit"), [playing, showing?.place], () => options(playing).map((each) => Object.assign(each, { selected: +each.value === showing?.place })));
}

function showVolume(percent) {
  Object.assign($("volume"), { value: percent, ariaValueText: `${percent}%` });
  setText($("volume-figure"), percent ? `${percent}%` : "Silent");
}

function problem({ headline, advice, details }) {
  const more = details && element("details", {}, element("summary", {}, "Details"), element("pre", {}, details));
  return element("li", { className: "problem" }, element("h2", {}, headline), element("p", {}, advice), more);
}

function tile(exhibit, number) {
  const choose = element(
    "button",
    { id: `choose-${number}`, disabled: exhibit.place === null, ariaLabel: `Show ${exhibit.title} now`, ariaCurrent: exhibit.showing ? "true" : null },
    thumbnail(exhibit.picture),
    exhibit.showing && element("span", { className: "badge" }, "Showing"),
    element("strong", {}, exhibit.title),
  );
  choose.onclick = () => change("choose", { place: exhibit.place });
  const on = element("input", { id: `on-${number}`, type: "checkbox", role: "switch", checked: exhibit.on, ariaLabel: exhibit.title });
  on.onchange = async () => {
    if (!(await change("switch", { name: exhibit.name, on: on.checked }))) on.checked = exhibit.on;
  };
  return element("li", { className: exhibit.on ? "" : "off" }, choose, element("label", { className: "tick" }, on, exhibit.on ? "On" : "Off"));
}

async function change(...request) {
  const answer = await act(...request);
  await refresh();
  return answer;
}

$("volume").oninput = () => {
  showVolume(+$("volume").value);
  sendVolume({ value: $("volume").value / 100 });
};
$("skip").onclick = () => change("skip");
$("sleep").onclick = () => change("sleep", { value: !now.asleep });
$("stay-open").onsubmit = async (event) => {
  event.preventDefault();
  if (await change("stay-open", { until: $("until").value })) $("usual-hours").focus();
};
$("usual-hours").onclick = async () => (await change("stay-open", { until: null })) && $("until").focus();
$("restart").onclick = async () => {
  if (await confirmed("Restart the exhibit? The screen goes dark for a few seconds.", "Restart now")) change("restart", {}, "It is restarting.");
};

livePicture($("now-picture"));
whileSeen(document.body, 1, refresh);
