// The opening hours, on the page Show.
import { $, element } from "./common.js";

const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const USUAL = ["10:00", "17:00"];

/** `changed` is given the `week` or the `dates`, in the words of a show's [hours]. */
export function showHours(form, changed) {
  const week = form.week.map((spans) => ({ isOpen: spans.length > 0, spans: structuredClone(spans.length && !form.always_open ? spans : [USUAL]) }));
  const dates = structuredClone(form.dates);
  const written = ({ isOpen, spans }) => (isOpen ? spans.map(([from, to]) => `${from}-${to === "00:00" ? "24:00" : to}`).join(", ") : "closed");
  const weekChanged = () => {
    $("week").hidden = $("always-open").checked;
    changed({ week: $("always-open").checked ? "always" : week.map(written) });
  };
  const datesChanged = () => changed({ dates: dates.filter(([day]) => day.trim()) });
  const input = (type, list, place, ariaLabel, after) =>
    element("input", { type, ariaLabel, value: list[place], oninput: ({ target }) => after((list[place] = target.value)) });

  function dayRow(day, number) {
    const name = DAYS[number];
    const span = (times) => element("div", { className: "row tight" }, input("time", times, 0, `${name} opens`, weekChanged), "to", input("time", times, 1, `${name} closes`, weekChanged));
    const times = element("div", { hidden: !day.isOpen }, day.spans.map(span));
    const closed = element("span", { className: "quiet", hidden: day.isOpen }, "Closed");
    const onchange = ({ target }) => {
      day.isOpen = closed.hidden = target.checked;
      times.hidden = !day.isOpen;
      weekChanged();
    };
    return element("div", { className: "row spread" }, element("label", { className: "tick" }, element("input", { type: "checkbox", checked: day.isOpen, onchange }), name), times, closed);
  }

  function dateRow(rule) {
    const remove = element("button", { className: "square", ariaLabel: "Remove this special day" }, "✕");
    const made = element("div", { className: "row tight" }, input("text", rule, 0, "Special day", datesChanged), input("text", rule, 1, "Its hours", datesChanged), remove);
    remove.onclick = () => {
      datesChanged(dates.splice(dates.indexOf(rule), 1));
      made.remove();
      $("add-date").focus();
    };
    return made;
  }

  $("week").hidden = $("always-open").checked = form.always_open;
  $("always-open").onchange = weekChanged;
  $("week").replaceChildren(...week.map(dayRow));
  $("dates").replaceChildren(...dates.map(dateRow));
  $("add-date").onclick = () => {
    dates.push(["", "closed"]);
    $("dates").appendChild(dateRow(dates.at(-1))).firstChild.focus();
  };
}
