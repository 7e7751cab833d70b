// The manual's page for monitors and dealers. It came with the check sheet, so it needs no signal.

import { bar, body } from "../parts.js";

export const help = () => [bar("Help", { back: "more" }), body(document.getElementById("help").content.cloneNode(true))];
