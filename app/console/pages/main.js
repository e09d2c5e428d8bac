// Shows the page that the address names.
import { $, act } from "./common.js";
import "./now.js";
import "./controls.js";
import "./room.js";
import { openShow } from "./show.js";
import { openVisitors } from "./visitors.js";

const links = [...document.querySelectorAll("nav a")];

function turn(event) {
  const chosen = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === chosen ? "page" : null;
    const page = $(`page-${link.hash.slice(1)}`);
    page.hidden = link !== chosen;
    if (event && link === chosen) page.querySelector("h1").focus();
  }
  scrollTo(0, 0);
  document.title = `${chosen.textContent} · Pegpond`;
  ({ "#show": openShow, "#visitors": openVisitors })[chosen.hash]?.();
}

addEventListener("hashchange", turn);
turn();
$("sign-out").onclick = async () => (await act("sign-out")) && location.replace("/sign-in");
