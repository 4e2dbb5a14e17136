// The end of a game: confetti, the chart, and passing the result on.

/** @import { Game } from "../types.js" */
import { copy } from "../copy.js";
import { all, element, one } from "../dom.js";

const story = one("#story");
let told = "";

export function celebrate() {
  for (let piece = 0; piece < 36; piece++) {
    const confetti = element("i.confetti", { "data-colour": piece % 10 });
    confetti.style.left = `${Math.random() * 100}%`;
    confetti.style.animationDelay = `${Math.random()}s`;
    one("#result").append(confetti);
    setTimeout(() => confetti.remove(), 3000);
  }
}

/** The server draws the chart, so it is only shown while the server has every round. */
export async function showStory(/** @type {Game} */ game) {
  const saved = game.finished && !game.rounds.some(({ waiting }) => waiting);
  const wanted = saved ? `${game.url}/story?version=${game.version}` : "";
  if (wanted === told) return;
  told = wanted;
  if (!saved) return story.replaceChildren();
  const html = await fetch(wanted)
    .then((page) => (page.ok ? page.text() : ""))
    .catch(() => "");
  if (told !== wanted) return;
  story.innerHTML = html;
  if (!html) told = "";
}

one("#print").onclick = () => print();
one("#share").onclick = () => {
  const lines = all("#caption, #result h2, #result li").map((line) => line.textContent);
  const text = [lines.pop(), ...lines].join("\n");
  // Closing the share sheet is reported as an error.
  if (navigator.share) navigator.share({ text }).catch(() => {});
  else copy(text, one("#share"));
};
