// Starts the check sheet.

import { typeOn } from "../../base/keypad.js";
import { givesStamps, isDealer, sheet } from "./book.js";
import { announce, load, on } from "./phone.js";
import { redraw, show } from "./router.js";
import { address } from "./screens/address.js";
import { airplane, checkIsHalfDone } from "./screens/airplane.js";
import { close } from "./screens/close.js";
import { correct } from "./screens/correct.js";
import { entry } from "./screens/entry.js";
import { handover } from "./screens/handover.js";
import { held } from "./screens/held.js";
import { help } from "./screens/help.js";
import { list } from "./screens/list.js";
import { more, opening } from "./screens/more.js";
import { move } from "./screens/move.js";
import { stamping } from "./screens/stamping.js";
import { tokens } from "./screens/tokens.js";
import { keepSending } from "./sender.js";
import { whoIs } from "./slot.js";
import { status } from "./status.js";
import { keepPage } from "./upkeep.js";
import { noteWayBack } from "./way_back.js";

const car = (who) => (givesStamps() ? stamping(who) : entry(who));
const FOR_A_CAR = new Map(Object.entries({ car, move, tokens }));
const OTHERS = new Map(Object.entries({ card: correct, more, held, close, handover, address, airplane, help }));
let hadSheet = false;
let scanningUntil = 0;

function route() {
  const [, name, about = ""] = location.hash.split("/");
  hadSheet = Boolean(sheet());
  if (!hadSheet) show(name === "address" ? address() : opening());
  else if (FOR_A_CAR.has(name) && whoIs(about)) show(FOR_A_CAR.get(name)(whoIs(about)));
  else if (OTHERS.has(name) && !(name === "close" && isDealer())) show(OTHERS.get(name)(about));
  else show(list(name));
}

function update() {
  const line = document.getElementById("status");
  const [tone, text] = status();
  line.className = `status ${tone}`;
  if (line.textContent !== text) line.textContent = text;
  if (hadSheet === Boolean(sheet())) redraw();
  else route();
}

function type(event) {
  // The desk's scanner would type the rest of a ticket's address as cards, and confirm them.
  if (event.key === ":" || event.timeStamp < scanningUntil) {
    scanningUntil = event.timeStamp + 500;
    return;
  }
  const pad = document.querySelector(".keypad");
  if (!document.querySelector(".foot") || event.repeat) return;
  if (event.key === "Enter" && !event.target.closest("a, button")) document.querySelector(".foot .main")?.click();
  else if (pad) typeOn(pad, event);
}

load().then(() => {
  noteWayBack();
  if (checkIsHalfDone()) history.replaceState(null, "", "#/airplane");
  route();
  on("change", update);
  addEventListener("hashchange", route);
  addEventListener("keydown", type);
  keepPage();
  keepSending();
  announce();
});
