// The page's side of the protocol. Whatever waits for the server gives up, and says why.

const PATIENCE = 4000; // ms
const BETWEEN_CHECKS = 2000;
const MOST_UNSENT = 2e6; // bytes

export const lacks = ({ event, reason, candidate }) =>
  event === "commit" && reason === "incomplete" && candidate?.missing.length > 0;

export class ConnectionError extends Error {}
export class TokenError extends Error {}

function get(path) {
  return fetch(path, { signal: AbortSignal.timeout(PATIENCE) }).catch((error) => {
    const stalled = error.name === "TimeoutError";
    throw new ConnectionError(stalled ? "The server has stopped answering." : "The server is not running.");
  });
}

// Resolves to the domain's name and examples, if this page may know them.
export async function describe(token) {
  const response = await get(`domain?${new URLSearchParams({ token })}`);
  if (response.status === 401) throw new TokenError(token ? "The token is wrong." : "This server needs a token.");
  return response.ok ? response.json() : null;
}

// Resolves when the server has answered the last audio. `show` is given each event, and the seconds sent.
export function converse({ source, rate, token, signal, hear, show }) {
  const channels = source.channels ?? 1;
  const url = new URL("stream", location.href.replace(/^http/, "ws"));
  url.search = new URLSearchParams({ rate, channels, token });
  const socket = new WebSocket(url);
  const { promise, resolve, reject } = Promise.withResolvers();
  const giveUp = () => reject(new ConnectionError("The server has stopped answering."));
  const checks = setInterval(() => get("health").catch(reject), BETWEEN_CHECKS);
  let deadline = setTimeout(giveUp, PATIENCE);
  let seconds = 0;

  function send(samples) {
    if (signal.aborted) return;
    if (socket.bufferedAmount > MOST_UNSENT) reject(new ConnectionError("The connection is too slow."));
    socket.send(samples);
    seconds += samples.length / channels / rate;
    hear(samples, seconds);
  }

  function finish() {
    socket.send(JSON.stringify({ type: "finish" }));
    deadline = setTimeout(giveUp, 2 * PATIENCE);
  }

  socket.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    if (event.event === "ready") {
      clearTimeout(deadline);
      if (signal.aborted) return resolve();
      signal.addEventListener("abort", finish);
      source.start(send);
    }
    // The speaker may go on to give what a request lacked.
    if (lacks(event) && !signal.aborted) socket.send(JSON.stringify({ type: "expect", candidate: event.candidate }));
    if (event.event === "done" && event.type === "finish") resolve();
    if (event.event === "error") reject(new ConnectionError(`The server says: ${event.message}.`));
    show(event, seconds);
  };
  socket.onclose = () => reject(new ConnectionError(seconds ? "The connection was lost." : "Could not connect."));
  return promise.finally(() => {
    signal.removeEventListener("abort", finish);
    clearInterval(checks);
    clearTimeout(deadline);
    socket.onmessage = null;
    socket.close();
  });
}
