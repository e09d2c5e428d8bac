// The page Controls: the present scene's sliders, choices and buttons, which follow whatever else moves them.
import { $, act, api, element, fill, livePicture, options, sender, setText, whileSeen } from "./common.js";

const STEPS = 200;
let followers = [];

const kinds = {
  slider({ id, label }) {
    const send = sender("control");
    const input = element("input", { id, type: "range", min: 0, max: STEPS });
    const figure = element("span", { className: "figure", ariaHidden: "true" });
    input.oninput = () => send({ id, value: input.value / STEPS });
    const follow = (control) => {
      if (control.position !== null && !send.isBusy()) input.value = control.position * STEPS;
      input.ariaValueText = control.figure || `${Math.round((100 * input.value) / STEPS)}%`;
      setText(figure, control.figure);
    };
    const heading = element("div", { className: "row spread" }, element("label", { htmlFor: id }, label), figure);
    return [element("div", { className: "whole" }, heading, input), follow];
  },
  choice({ id, label, choices }) {
    const send = sender("control");
    const select = element("select", { id }, options(choices.map(([words, position]) => [position, words])));
    select.onchange = () => send({ id, value: +select.value });
    return [element("label", { className: "whole inline" }, label, select), (control) => send.isBusy() || (select.value = control.position)];
  },
  button({ id, label }) {
    const button = element("button", { id, onclick: () => act("control", { id }) }, label);
    return [button, (control) => (button.ariaPressed = control.position ? "true" : null)];
  },
};

function build(controls) {
  if (!controls.length) return [element("p", { className: "card quiet" }, "The controls come back with the picture.")];
  const groups = new Map();
  followers = controls.map((control) => {
    const [made, follow] = kinds[control.kind](control);
    groups.set(control.group, [...(groups.get(control.group) ?? []), made]);
    return follow;
  });
  return [...groups].map(([name, made]) => element("div", { className: "card row" }, name && element("h2", { className: "whole" }, name), made));
}

$("controls-exhibit").onchange = () => act("choose", { place: +$("controls-exhibit").value });
livePicture($("controls-picture"));
whileSeen($("scene-controls"), 0.15, async () => {
  const controls = await api("controls").catch(() => []);
  fill($("scene-controls"), controls.map(({ id, label, group, choices }) => [id, label, group, choices]), () => build(controls));
  controls.forEach((control, place) => followers[place](control));
});
