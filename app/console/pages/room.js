// The page Room: the corners of the picture and of each projector, and the outlines that the camera finds.
import { $, act, api, confirmed, element, fill, livePicture, options, sender, setText, whileSeen } from "./common.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const WHOLE = [[0, 0], [1, 0], [1, 1], [0, 1]];
const ARROWS = { ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowRight: [1, 0] };
const MARGIN = 0.07;
const send = sender("corners");
let status, corners = WHOLE, chosen = 0, drag, earlier = [];

const projector = () => ($("projector").value ? +$("projector").value : null);
const clamp = (share, low, high) => Math.min(Math.max(share, low), high);

/** As the exhibit judges them, so that a drag stops at the limit instead of being refused. */
function isConvex(points) {
  const turns = points.map(([x, y], place) => {
    const [[ax, ay], [bx, by]] = [points.at(place - 1), points.at(place - 3)];
    return (x - ax) * (by - y) - (y - ay) * (bx - x);
  });
  return Math.min(...turns) > 0.003 || Math.max(...turns) < -0.003;
}

function setCorners(points) {
  if (!isConvex(points)) return;
  corners = points;
  draw();
  send({ projector: projector(), corners });
}

const move = (from, by) => setCorners(from.map((point, place) => (place === chosen ? point.map((share, axis) => clamp(share + by[axis], -1, 2)) : point)));

function nudge(arrow) {
  earlier.push(corners);
  const part = status.projection.projectors[projector()]?.part ?? [0, 0, 1, 1];
  move(corners, ARROWS[arrow].map((way, axis) => (way * $("step").value) / (status.display[axis] * part[2 + axis])));
}

const handles = NAMES.map((name, place) => {
  const handle = element("button", { className: "handle", ariaLabel: `${name} corner` });
  handle.onfocus = handle.onclick = () => draw((chosen = place));
  handle.onpointerdown = (event) => {
    handle.setPointerCapture(event.pointerId);
    chosen = place;
    drag = { from: corners, x: event.clientX, y: event.clientY };
  };
  handle.onpointermove = (event) => {
    if (!drag) return;
    if (earlier.at(-1) !== drag.from) earlier.push(drag.from);
    move(drag.from, [(event.clientX - drag.x) / $("pad").clientWidth, (event.clientY - drag.y) / $("pad").clientHeight]);
  };
  handle.onlostpointercapture = () => (drag = null);
  handle.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    nudge(event.key);
  };
  return $("pad").appendChild(handle);
});

function draw() {
  $("quad").setAttribute("points", corners.join(" "));
  handles.forEach((handle, place) => {
    const [left, top] = corners[place].map((share) => `${100 * clamp(share, -MARGIN, 1 + MARGIN)}%`);
    Object.assign(handle.style, { left, top });
    handle.ariaPressed = place === chosen ? "true" : null;
  });
  setText($("corner"), `${NAMES[chosen]}: ${corners[chosen].map((share, axis) => `${(100 * share).toFixed(1)}% ${axis ? "down" : "across"}`).join(", ")}`);
  $("undo-corner").disabled = !earlier.length;
}

function showCorners() {
  const { projection, display } = status;
  const names = projection.projectors.map((each, place) => [place, `Projector ${each.monitor}`]);
  fill($("projector"), names, () => options([["", "The whole picture"], ...names]));
  $("projector").parentNode.hidden = !names.length;
  const own = projection.projectors[projector()];
  $("pad").style.setProperty("--shape", (display[0] / display[1]) * (own ? own.part[2] / own.part[3] : 1));
  if (!drag && !send.isBusy()) corners = (own ?? projection).corners;
  setText($("grid"), projection.grid ? "Hide the test grid" : "Show the test grid");
  draw();
}

function showCamera() {
  const { camera, calibration, state } = status;
  const people = camera?.connected ? camera.outlines : [];
  const seen = ["It sees nobody.", "It sees one person."][people.length] ?? `It sees ${people.length} people.`;
  const words = state === "calibrating" ? "Calibrating. Keep everyone out of the picture." : state === "closed" ? "The camera is off while the exhibit is closed." : camera?.connected ? seen : status.problems?.some((each) => /camera/i.test(each)) ? "The camera is not connected." : "The camera is starting.";
  setText($("people"), camera ? words : "This exhibit has no camera.");
  $("camera").hidden = !camera;
  $("calibrate-row").hidden = !state;
  $("calibrate").disabled = state === "calibrating";
  $("outlines").setAttribute("d", people.map((outline) => `M${outline.join(" ")}Z`).join(""));
  $("calibration").className = calibration?.succeeded ? "" : "bad-words";
  setText($("calibration"), calibration ? `${calibration.time.slice(11, 16)}: ${calibration.message}` : "");
}

for (const button of $("nudges").children) button.onclick = () => nudge(button.value);
$("grid").onclick = () => act("grid", { shown: !status.projection.grid });
$("projector").onchange = () => {
  earlier = [];
  corners = (status.projection.projectors[projector()] ?? status.projection).corners;
  showCorners();
};
$("undo-corner").onclick = () => setCorners(earlier.pop());
$("reset-corners").onclick = () => earlier.push(corners) && setCorners(WHOLE);
$("calibrate").onclick = async () => {
  if (await confirmed("Patterns take the exhibit's place for about a minute. Keep everyone out of the picture.", "Calibrate now")) act("calibrate");
};

livePicture($("room-picture"));
whileSeen($("room"), 0.25, async () => {
  const answer = await api("status");
  if (!answer.projection) return;
  status = answer;
  $("room").hidden = false;
  showCorners();
  showCamera();
});
