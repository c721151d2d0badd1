// On a touch screen, large buttons stand in for the keys. The game says which there are.
const touch = matchMedia("(pointer: coarse)").matches;
const form = document.querySelector("form"), field = form.firstChild, list = document.querySelector("dialog");
const MOST_BUTTONS = 6, KEPT_KEYS = ["pagedown", "escape"];
document.body.classList.toggle("touch", touch);

function makeButton({ key, label }) {
  const button = document.createElement("button");
  button.dataset.key = key;
  button.textContent = label;
  button.classList.toggle("arrow", "←↑↓→".includes(label));
  return button;
}

function showButtons({ main, all, field: text }) {
  // Where there are too many, the way on and the way back keep their places.
  const kept = main.filter(({ key }) => KEPT_KEYS.includes(key));
  const others = main.filter((each) => !kept.includes(each) && each.key !== "pageup");
  const shown = [...others.slice(0, MOST_BUTTONS - kept.length), ...kept.reverse()];
  document.getElementById("main").replaceChildren(...shown.map(makeButton));
  const always = [...document.querySelectorAll("#always button")];
  const rest = all.filter(({ key }) => !always.some((button) => button.dataset.key === key));
  document.getElementById("all").replaceChildren(...rest.map(makeButton));
  for (const button of always) {
    button.disabled = !all.some(({ key }) => key === (button.dataset.key ?? key));
  }
  form.hidden = text === null;
  if (document.activeElement !== field) field.value = text ?? "";
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.key) send("button", target.dataset.key);
  if (target.id === "more") list.showModal();
  else if (target.matches("button, dialog")) list.close();
});

field.oninput = () => send("field", field.value.slice(0, 200));
form.onsubmit = (event) => {
  event.preventDefault();
  send("button", "enter");
  field.blur();
};
