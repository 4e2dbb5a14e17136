// For a form with templates/games/seats.html in it.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".seats")?.closest("form"));
const names = [...form.querySelectorAll(".seats [type=text]")].map(
  (field) => /** @type {HTMLInputElement} */ (field),
);

// The keyboard's Next would otherwise start the game with the names typed so far.
for (const [row, field] of names.entries()) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const next = field.value.trim() ? names[row + 1] : undefined;
    if (next) next.focus();
    else field.blur();
  });
}

// The server may be in another time zone, or have a clock that is wrong.
form.addEventListener("submit", () => {
  const now = new Date();
  const today = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
  const field = form.querySelector("[type=hidden][name=played_on]");
  field?.setAttribute("value", today.toISOString().slice(0, 10));
});
