// The board keeps its screen on.

import { createWakefulness } from "../web/awake.js";
import { one } from "../web/dom.js";
import "./fresh.js";

const { stayAwake, needsVideo, useVideo } = createWakefulness();
const button = one("#stay-awake");

stayAwake(true);
button.hidden = !needsVideo;
button.onclick = () => {
  const isOn = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", String(isOn));
  useVideo(isOn);
};
