// On a touch screen, buttons in fixed places stand in for the keys. The game says what is in each.
const touch = matchMedia("(pointer: coarse)").matches;
const form = document.querySelector("form"), field = form.firstChild, list = document.querySelector("dialog");
const more = document.getElementById("more");
// What has just changed takes no tap for this long: the finger was aiming at what was there before.
const REST_MS = 500;
let layout = { version: 0, places: [], more: [] }, screenRestsUntil = 0;
document.body.classList.toggle("touch", touch);

const makeButtons = (count) => Array.from({ length: count }, () => document.createElement("button"));
const pad = makeButtons(6), now = makeButtons(6), ways = makeButtons(5), places = [...pad, ...now, ...ways];
document.getElementById("pad").append(...pad);
document.getElementById("now").append(...now);
form.before(...ways);
ways.slice(2).forEach((button) => button.classList.add("tab"));

function fill(button, { id, key, label }) {
  Object.assign(button.dataset, { id, key });
  button.textContent = label;
  button.classList.toggle("sign", label.length === 1);
  button.classList.toggle("long", /\S{8}/.test(label));
  if (id && button.lastId && id !== button.lastId) rest(button);
  button.lastId = id || button.lastId;
  button.disabled = !id || Boolean(button.resting);
}

function rest(button) {
  clearTimeout(button.resting);
  button.disabled = true;
  button.resting = setTimeout(() => {
    button.resting = null;
    button.disabled = !button.dataset.id;
  }, REST_MS);
}

function restScreen() {
  screenRestsUntil = performance.now() + REST_MS;
}

function showButtons(next) {
  if (next.version !== layout.version) restScreen();
  layout = next;
  places.forEach((button, place) => fill(button, layout.places[place]));
  // An open list keeps its order.
  for (const button of list.querySelectorAll("#all button")) {
    button.disabled = !layout.more.some(({ id }) => id === button.dataset.id);
  }
  more.disabled = !layout.more.length;
  form.hidden = layout.field === null;
  form.parentElement.classList.toggle("typing", !form.hidden);
  if (document.activeElement !== field) field.value = layout.field ?? "";
}

function tapScreen(x, y) {
  if (performance.now() >= screenRestsUntil) send("tap", layout.version, x, y);
}

function openList() {
  const buttons = makeButtons(layout.more.length);
  buttons.forEach((button, index) => fill(button, layout.more[index]));
  document.getElementById("all").replaceChildren(...buttons);
  list.showModal();
  buttons[0].scrollIntoView();
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.id) {
    field.blur(); // So that it shows what the game makes of the name.
    send("button", target.dataset.id);
  }
  if (target === more) {
    openList();
  } else if (list.open && target.matches("button, dialog")) {
    list.close();
    restScreen();
  }
});

field.oninput = () => send("field", field.value.slice(0, 200));
form.onsubmit = (event) => {
  event.preventDefault();
  const enter = layout.more.find(({ key }) => key === "enter");
  if (enter) send("button", enter.id);
  field.blur();
};
