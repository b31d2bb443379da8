// Keeps this side's marks and the server's in step, and fetches news of the game. Requests go one at a time.
const PATIENCE = 8000; // milliseconds; a hall's wifi more often hangs than fails
const play = window.skirmishPlay;
const KEY = document.getElementById("play").dataset.storageKey;
const { address: ADDRESS, fielded: FIELDED } = document.getElementById("shared-game").dataset;

export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The play page says that this browser stores nothing.
  }
}

// The server may give an object's keys in another order.
const sortKeys = (key, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
const asText = (marks) => JSON.stringify(marks, sortKeys);

// Shared by this browser's tabs, as the marks are. `number` is of the server's marks that these follow.
// `made` and `sent` count the player's own marks.
let ledger = { writer: crypto.getRandomValues(new Uint32Array(3)).join(""), number: 0, made: 0, sent: 0 };
const readLedger = () => (ledger = stored(`${KEY}:sync`) ?? ledger);
const note = (changes) => store(`${KEY}:sync`, (ledger = { ...readLedger(), ...changes }));

// `problem` is "offline", or the reason for a refusal.
export const state = { news: stored(`${KEY}:news`), problem: null, conflict: false, heard: false };
export const hasUnsent = () => readLedger().made > ledger.sent;
export const countMark = () => note({ made: readLedger().made + 1 });

export function useServerMarks() {
  const { number, marks } = state.news.own;
  play.replace(marks);
  note({ number, sent: readLedger().made });
  state.conflict = false;
}

export function keepOwnMarks() {
  note({ number: state.news.own.number });
  state.conflict = false;
}

function takeNews(news) {
  if (news.opponent?.cards_mark) news.opponent.cards ??= state.news.opponent.cards;
  state.news = news;
  store(`${KEY}:news`, news);
  const { number, writer, marks } = news.own;
  state.conflict = false;
  // Marks that came too late for the result are not part of the game.
  if (news.stage === "ended" && marks) return useServerMarks();
  if (number === readLedger().number) return;
  // Marks that this browser saved are no news to it, even if the reply was lost.
  if (writer === ledger.writer || !marks) note({ number });
  else if (!hasUnsent() || asText(marks) === asText(play.read())) useServerMarks();
  else state.conflict = true;
}

// Returns the server's reason if it refuses. Throws if there is no answer.
export async function ask(route, { headers, ...options } = {}) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const response = await fetch(`${ADDRESS}${route}/?cards=${state.news?.opponent?.cards_mark ?? ""}`, {
    ...options,
    headers: { "X-CSRFToken": token, ...headers },
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.status === 304) return null;
  if ([403, 404].includes(response.status)) return "This game is no longer open to this browser. Reload the page.";
  const answer = await response.json();
  if (answer.error) return answer.error;
  takeNews(answer);
  return null;
}

// A score that only follows from the opponent's marks is sent by the phone in use, so that an idle one never competes.
function needsSending(inUse) {
  const { stage, own } = state.news;
  if (state.conflict || stage === "ended") return false;
  if (hasUnsent()) return true;
  return (inUse || !own.writer || own.writer === ledger.writer) && asText(own.marks) !== asText(play.read());
}

async function send() {
  const { writer, number, made } = readLedger();
  const body = JSON.stringify({ after: number, writer, marks: play.read() });
  const refusal = await ask("marks", { method: "POST", body, headers: { "Content-Type": "application/json" } });
  const { own } = state.news;
  if (!refusal && own.writer === writer && asText(own.marks) === asText(JSON.parse(body).marks)) note({ sent: made });
  return refusal;
}

// Fetches any news, lets `draw` apply it, and sends what the server lacks.
export async function catchUp(draw, inUse) {
  try {
    state.problem = await ask("news", { headers: state.heard ? { "If-None-Match": `"${state.news.stamp}"` } : {} });
    if (!state.problem && state.news.fielded !== FIELDED) state.problem = "Your choice of models has changed. Reload the page.";
    if (!state.problem) {
      state.heard = true;
      draw();
      if (needsSending(inUse)) state.problem = await send();
    }
  } catch {
    state.problem = "offline";
  }
  draw();
}
