// Paints what Textual writes: text, colours and moves of the cursor.
const canvas = document.querySelector("canvas"), pen = canvas.getContext("2d");
const BLANK = { character: " ", colour: "#dde7f2", background: "#0c131d", bold: false, reverse: false };
// Blocks are drawn, since a font's would leave gaps: left, top, width and height, in eighths.
const BLOCKS = { "▀": [0, 0, 8, 4], "▔": [0, 0, 8, 1], "▐": [4, 0, 4, 8], "▕": [7, 0, 1, 8] };
[..."▁▂▃▄▅▆▇█"].forEach((block, n) => (BLOCKS[block] = [0, 7 - n, 8, n + 1]));
[..."▏▎▍▌▋▊▉"].forEach((block, n) => (BLOCKS[block] = [0, 0, n + 1, 8]));

const screen = { columns: 0, rows: 0, cells: [], cellWidth: 0, x: 0, y: 0, style: BLANK };

// The largest letters at which the wide layout or the narrow one fits. Past a comfortable size,
// more room gives more cells. A touch screen needs no rows for the footer and the moves.
function fitScreen() {
  const { width, height } = canvas.parentElement.getBoundingClientRect();
  const widthFor = (columns, rows) => Math.min(width / columns, height / rows / 2);
  const largest = Math.max(widthFor(80, touch ? 20 : 22), widthFor(48, touch ? 29 : 33));
  const wanted = Math.min(largest, Math.max(10, widthFor(110, 32)));
  const cellWidth = Math.max(Math.floor(wanted * devicePixelRatio), 3);
  const columns = Math.min(Math.floor((width * devicePixelRatio) / cellWidth), WIDEST);
  const rows = Math.min(Math.floor((height * devicePixelRatio) / cellWidth / 2), TALLEST);

  const old = screen.cells;
  const cells = Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => old[y]?.[x] ?? BLANK));
  Object.assign(screen, { columns, rows, cellWidth, cells });
  canvas.width = columns * cellWidth;
  canvas.height = rows * cellWidth * 2;
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  cells.forEach((row, y) => row.forEach((_, x) => paintCell(x, y)));
}

// The second cell of a wide character is empty.
function paintCell(x, y) {
  const row = screen.cells[y], { character, colour, background, bold, reverse } = row[x];
  if (!character && x) return paintCell(x - 1, y);
  const height = 2 * screen.cellWidth, left = x * screen.cellWidth, top = y * height;
  const width = screen.cellWidth * (row[x + 1]?.character === "" ? 2 : 1);
  pen.fillStyle = reverse ? colour : background;
  pen.fillRect(left, top, width, height);
  pen.fillStyle = reverse ? background : colour;
  if (character in BLOCKS) {
    const [across, down, wide, high] = BLOCKS[character].map((eighths) => eighths / 8);
    pen.fillRect(left + across * width, top + down * height, wide * width, high * height);
  } else if (character !== " ") {
    pen.font = `${bold ? "bold " : ""}${screen.cellWidth / 0.605}px "DejaVu Sans Mono", Menlo, Consolas, monospace`;
    pen.textAlign = "center";
    pen.fillText(character, left + width / 2, top + 0.78 * height, width);
  }
}

function restyle(codes) {
  let style = { ...screen.style };
  while (codes.length) {
    const code = codes.shift();
    if (code === 0) style = { ...BLANK };
    else if (code === 1) style.bold = true;
    else if (code === 7) style.reverse = true;
    else if (code === 38) style.colour = `rgb(${codes.splice(0, 4).slice(1)})`;
    else if (code === 48) style.background = `rgb(${codes.splice(0, 4).slice(1)})`;
  }
  screen.style = style;
}

function put(character) {
  const { x, y } = screen, cell = { ...screen.style, character }, old = screen.cells[y]?.[x];
  if (old && Object.keys(cell).some((part) => cell[part] !== old[part])) {
    screen.cells[y][x] = cell;
    if (!old.character && x) paintCell(x - 1, y); // It was painted as a wide one.
    paintCell(x, y);
  }
  screen.x += 1;
}

// An accent, or the like, goes on the last character.
function join(mark) {
  const row = screen.cells[screen.y] ?? [], x = screen.x - (row[screen.x - 1]?.character === "" ? 2 : 1);
  if (!row[x]) return;
  row[x] = { ...row[x], character: row[x].character + mark };
  paintCell(x, screen.y);
}

// The game says how wide its characters are: see `with_widths`.
function paint(output) {
  const drawing = output.replace(/\x1b\].*?(\x07|\x1b\\)/g, ""); // Such as the pointer's shape.
  const parts = drawing.matchAll(/\x1b\[([\d;?]*)([A-Za-z])|\x08([^])|([^])/gu);
  for (const [, numbers, command, mark, character] of parts) {
    const values = numbers?.split(";").map(Number);
    if (command === "m") restyle(values);
    else if (command === "H") [screen.y, screen.x] = [values[0] - 1, values[1] - 1];
    else if (character === "\n") [screen.y, screen.x] = [screen.y + 1, 0];
    else if (mark) join(mark);
    else if (character === "\0") put("");
    else if (character >= " ") put(character);
  }
  const lines = screen.cells.map((row) =>
    row.map(({ character }) => (character in BLOCKS ? " " : character)).join(""));
  document.getElementById("text").textContent = lines.join("\n");
}

function cellAt(event) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [
    Math.floor(((event.clientX - left) / width) * screen.columns),
    Math.floor(((event.clientY - top) / height) * screen.rows),
  ];
}
