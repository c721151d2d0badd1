// Turns the frames that Python has drawn. It knows nothing of the game.
const FRAME_MS = 280, BEFORE_GAME_MS = 1200;
const byId = (id) => document.getElementById(id);

const bytes = Uint8Array.from(atob(byId("frames").textContent), (byte) => byte.charCodeAt(0));
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
const { pieces, frames } = await new Response(unpacked).json();

const position = byId("position");
const gameStart = Number(byId("game").dataset.start), last = frames.length - 1;
let timer = null, untouched = true;

function show(index) {
  position.value = index;
  const at = position.valueAsNumber;
  for (const [place, piece] of Object.entries(frames[at])) byId(place).innerHTML = pieces[piece];
  position.setAttribute("aria-valuetext", byId("title").textContent);
  byId("training").ariaCurrent = at < gameStart;
  byId("game").ariaCurrent = at >= gameStart;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  untouched = false;
  byId("play").textContent = "Play";
}

function play(from) {
  pause();
  show(from);
  if (from === last) return;
  byId("play").textContent = "Pause";
  timer = setTimeout(play, from + 1 === gameStart ? BEFORE_GAME_MS : FRAME_MS, from + 1);
}

function toggle() {
  const at = position.valueAsNumber;
  if (timer) pause();
  else play(untouched || at === last ? 0 : at);
}

function goTo(index) {
  pause();
  show(index);
}

const stepBy = (count) => goTo(position.valueAsNumber + count);
const KEYS = {
  " ": toggle,
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  Home: () => goTo(0),
  End: () => goTo(last),
};

document.addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.matches("button:focus-visible");
  if (event.key in KEYS && !pressesButton && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
position.oninput = () => goTo(position.valueAsNumber);
byId("play").onclick = toggle;
byId("back").onclick = () => stepBy(-1);
byId("on").onclick = () => stepBy(1);
byId("training").onclick = () => play(0);
byId("game").onclick = () => play(gameStart);
// After a click, space is still play and pause.
for (const button of document.querySelectorAll("button")) {
  button.onpointerup = () => position.focus({ preventScroll: true });
}

byId("training").hidden = byId("game").hidden = gameStart === 0;
show(position.valueAsNumber);
document.querySelector("nav").hidden = false;
