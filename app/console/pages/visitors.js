// The page Visitors. Each chart is a table with bars in it, so that a screen reader reads it as well.
import { $, api, element, options, toast } from "./common.js";

const count = (number) => number.toLocaleString("en");
const length = (seconds) => (seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`);
const TOTALS = { visits: ["Visits", count], plays: ["Plays", count], length: ["Length of a play", length], challenges: ["Challenges met", count] };
const MEASURES = { ...TOTALS, languages: ["Changes of language", count] };
const dayName = (key) => new Date(`${key}T12:00`).toLocaleDateString("en-GB", key.length > 7 ? { weekday: "short", day: "numeric", month: "short" } : { month: "long", year: "numeric" });

function chart(heading, rows, written = count) {
  const most = Math.max(...rows.map(([, value]) => value), 0);
  const row = ([name, value]) => {
    const bar = element("span", { className: "bar" });
    bar.style.setProperty("--share", value / most);
    return element("tr", {}, element("th", { scope: "row" }, name), element("td", {}, bar, written(value)));
  };
  const body = most ? element("table", { className: "chart", ariaLabel: heading }, rows.map(row)) : element("p", { className: "quiet" }, "Nothing has been counted.");
  return element("div", { className: "card stack" }, element("h2", {}, heading), body);
}

export async function openVisitors() {
  const query = new URLSearchParams({ days: $("days").value, exhibit: $("which").value });
  $("csv").href = `/api/visitors.csv?${query}`;
  const found = await api(`visitors?${query}`).catch((error) => toast(error.message, true));
  if (!found || !$("csv").href.endsWith(query)) return;
  if (!$("which").value) $("which").replaceChildren(...options([["", "All exhibits"], ...found.exhibits.map((each) => [each.key, each.title])]));
  const total = ([key, [words, written]]) => element("div", { className: "card" }, element("dt", {}, words), element("dd", {}, written(found.total[key])));
  $("totals").replaceChildren(...Object.entries(TOTALS).map(total));
  const measure = $("measure").value;
  const [words, written] = MEASURES[measure];
  const by = (what, rows, name) => chart(`${words}, by ${what}`, rows.map((row) => [name(row), row[measure]]), written);
  $("charts").replaceChildren(
    element(
      "div",
      { className: "stack" },
      by("exhibit", found.exhibits.sort((one, other) => other[measure] - one[measure]), (row) => row.title),
      chart("Languages chosen", found.languages.map((row) => [row.title, row.chosen])),
    ),
    element("div", { className: "stack" }, by(found.days[0].key.length > 7 ? "day" : "month", found.days, (row) => dayName(row.key)), by("hour", found.hours, (row) => `${row.key}:00`)),
  );
}

for (const id of ["days", "which", "measure"]) $(id).onchange = openVisitors;
