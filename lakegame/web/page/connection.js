// The line to the server, which mends itself. The ticket is this tab's secret: it leads back to its game.
const PING_MS = 2000, SILENCE_MS = 6000, RETRY_MS = 500;
const status = document.getElementById("status");
const randomTicket = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
const memory = recall(), ticket = memory.ticket ?? randomTicket();
let socket = null, askedAt = null, dismissed = false, apology = "", wasSeated = false;

// The teacher's address bar is on the projector, so it gets the students' link. A reload finds the
// teacher's key in the tab's history.
const key = history.state?.key ?? new URLSearchParams(location.search).get("key");
const address = `${location.origin}${location.pathname}?key=${key}`;
remember({ ticket });

// Where site data is blocked, the tab's history is all that outlives a reload.
function recall() {
  try {
    return JSON.parse(sessionStorage.lakegame);
  } catch {
    return history.state?.memory ?? {};
  }
}

function remember(news) {
  history.replaceState({ key, memory: Object.assign(memory, news) }, "", `?key=${STUDENTS_KEY}`);
  try {
    sessionStorage.lakegame = JSON.stringify(memory);
  } catch {}
}

function send(...message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function dismiss(text, again) {
  dismissed = true;
  status.textContent = `${text} `;
  const link = Object.assign(document.createElement("a"), { href: "", textContent: again });
  link.onclick = (event) => {
    event.preventDefault();
    location.reload(); // Unlike following the link, this keeps the tab's history.
  };
  if (again) status.append(link);
}

const ANSWERS = {
  pong() {},
  buttons: showButtons,
  code: (src) => Object.assign(document.querySelector("img"), { src, hidden: !src }),
  waiting(ahead) {
    const place = ahead ? `${ahead} ahead of you.` : "You are next.";
    status.textContent = `Every seat is taken. ${place} This page will let you in.`;
  },
  closed: () => (status.textContent = "The teacher has closed the door. This page will let you in when it opens."),
  seated(isNew) {
    if (isNew || !wasSeated) send("opened", isSecureContext);
    wasSeated = true;
    const lost = isNew && memory.played === key;
    apology = lost ? "Your earlier game had ended, so this is a new one." : "";
    remember({ played: key });
    setTimeout(() => (apology = ""), 4000);
  },
  moved: () => dismiss("Your game is open in another tab.", "Play it here"),
  ended: () => dismiss("The game has ended.", "Start another"),
  download(name, data) {
    const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    send("downloaded", name);
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

function connect() {
  socket = new WebSocket(address.replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  askedAt = Date.now();
  socket.onopen = () => send("hello", ticket, screen.columns, screen.rows, touch);
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => {
    askedAt = null;
    if (typeof data === "string") {
      const [kind, ...parts] = JSON.parse(data);
      ANSWERS[kind](...parts);
    } else if (!dismissed) {
      paint(new TextDecoder().decode(data));
      status.textContent = apology;
    }
  };
}

async function reconnect() {
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = askedAt = null;
  if (dismissed) return;
  status.textContent = "Reconnecting… Your game is kept for you.";
  const asking = new AbortController();
  setTimeout(() => asking.abort(), PING_MS);
  const answer = await fetch(address, { method: "HEAD", signal: asking.signal }).catch(() => null);
  if (answer?.status === 403) dismiss("This link no longer works. Ask for the new one.");
  else setTimeout(connect, RETRY_MS * (1 + Math.random()));
}

// A weak network can lose a connection and never say so.
setInterval(() => {
  if (!socket) return;
  if (askedAt && Date.now() - askedAt > SILENCE_MS) return reconnect();
  askedAt ??= Date.now();
  send("ping");
}, PING_MS);

fitScreen();
new ResizeObserver(() => {
  fitScreen();
  send("resize", screen.columns, screen.rows);
}).observe(canvas.parentElement);
connect();
