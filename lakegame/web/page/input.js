// Keys, the mouse and fingers, under Textual's names for them.
const KEY_NAMES = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", Enter: "enter",
  Escape: "escape", Tab: "tab", Backspace: "backspace", Delete: "delete", Home: "home", End: "end",
  PageUp: "pageup", PageDown: "pagedown", " ": "space", "?": "question_mark",
};
const DRAG_PIXELS = 10;

document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, dialog")) return;
  const character = event.key.length === 1 ? event.key : "";
  const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (shortcut && event.key === "p") {
    send("key", "ctrl+p", "");
  } else if (!shortcut && (character || (event.key in KEY_NAMES && !event.altKey))) {
    const shift = event.shiftKey && !character ? "shift+" : "";
    send("key", shift + (KEY_NAMES[event.key] ?? character), character);
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("paste", (event) => {
  if (!event.target.closest("input")) send("paste", event.clipboardData.getData("text").slice(0, 200));
});

canvas.addEventListener("wheel", (event) => {
  if (event.deltaY) send("mouse", event.deltaY > 0 ? "scroll down" : "scroll up", ...cellAt(event), 0);
}, { passive: true });

// A finger that stays is a click. One that goes sideways drags, and one that goes up or down scrolls.
let finger = null, lastCell = "";

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  if (event.pointerType !== "mouse") finger = { start: event, y: event.clientY, does: "tap" };
  else if (event.button === 0) send("mouse", "down", ...cellAt(event), 1);
};

canvas.onpointermove = (event) => {
  if (finger?.does === "tap") {
    const across = Math.abs(event.clientX - finger.start.clientX), down = Math.abs(event.clientY - finger.y);
    if (Math.max(across, down) > DRAG_PIXELS) finger.does = across > down ? "drag" : "scroll";
    if (finger.does === "drag") send("mouse", "down", ...cellAt(finger.start), 1);
  }
  if (finger?.does === "scroll" && Math.abs(event.clientY - finger.y) > 2 * DRAG_PIXELS) {
    send("mouse", event.clientY < finger.y ? "scroll down" : "scroll up", ...cellAt(finger.start), 0);
    finger.y = event.clientY;
  } else if ((!finger || finger.does === "drag") && lastCell !== String(cellAt(event))) {
    lastCell = String(cellAt(event));
    send("mouse", "move", ...cellAt(event), event.buttons & 1);
  }
};

canvas.onpointerup = canvas.onpointercancel = (event) => {
  const does = finger?.does ?? "drag", tapped = does === "tap" && event.type === "pointerup";
  if (tapped && touch) tapScreen(...cellAt(event));
  else if (tapped) send("mouse", "down", ...cellAt(event), 1);
  if ((tapped && !touch) || does === "drag") send("mouse", "up", ...cellAt(event), 1);
  finger = null;
};
