// Sends the microphone or a file to the server at the pace of speech, and shows what comes back.

import { Requests } from "./requests.js";
import { Timeline } from "./timeline.js";

const $ = (id) => document.getElementById(id);
const AFTER_A_FILE = 1000; // ms of silence, so that its last request ends as a live one would
const LARGEST_FILE = 100e6; // bytes: it is decoded whole
const MOST_UNSENT = 2e6;
let stop = null; // ends the run that is going on

function say(text, isError = false) {
  $("status").textContent = text;
  $("status").classList.toggle("error", isError);
}

async function microphone(context, signal) {
  if (!navigator.mediaDevices) {
    throw new Error("A browser gives its microphone only to https or localhost. A file will work.");
  }
  // The model learnt from noisy speech, not from speech that was cleaned.
  const audio = { noiseSuppression: false, echoCancellation: false, autoGainControl: true };
  const media = await navigator.mediaDevices.getUserMedia({ audio }).catch((error) => {
    throw new Error(`The microphone cannot be used: ${error.message}`);
  });
  const [track] = media.getTracks();
  track.onended = stop;
  if (signal.aborted) track.stop();
  signal.addEventListener("abort", () => track.stop());
  return context.createMediaStreamSource(media);
}

async function recording(context, file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over ${LARGEST_FILE / 1e6} MB.`);
  const buffer = await context.decodeAudioData(await file.arrayBuffer()).catch(() => {
    throw new Error(`${file.name} is not audio that this browser can read.`);
  });
  const source = new AudioBufferSourceNode(context, { buffer });
  const end = stop;
  source.onended = () => setTimeout(end, AFTER_A_FILE);
  source.connect(context.destination);
  return source;
}

// Resolves when the server has answered the last audio. `begin` is called once it is ready.
function converse(context, capture, signal, begin) {
  const url = new URL("stream", location.href.replace(/^http/, "ws"));
  url.search = new URLSearchParams({ rate: context.sampleRate, token: $("token").value });
  const socket = new WebSocket(url);
  const timeline = new Timeline($("timeline"));
  const requests = new Requests($);
  let seconds = 0;
  return new Promise((resolve, reject) => {
    const send = ({ data }) => {
      if (socket.bufferedAmount > MOST_UNSENT) reject(new Error("The connection is too slow."));
      socket.send(data);
      seconds += data.length / context.sampleRate;
      timeline.hear(data, seconds);
    };
    const finish = () => {
      capture.port.onmessage = null;
      socket.send(JSON.stringify({ type: "finish" }));
    };
    socket.onmessage = ({ data }) => {
      const event = JSON.parse(data);
      if (event.event === "ready") {
        if (signal.aborted) return resolve();
        capture.port.onmessage = send;
        signal.addEventListener("abort", finish);
        begin();
      }
      if (event.event === "done") resolve();
      if (event.event === "error") reject(new Error(`The server says: ${event.message}.`));
      requests.show(event, seconds);
      timeline.show(event, seconds);
    };
    socket.onclose = () => {
      const refused = $("token").hidden ? "Is the server running?" : "Is the token right?";
      reject(new Error(seconds ? "The connection was lost." : `Could not connect. ${refused}`));
    };
  }).finally(() => {
    capture.port.onmessage = null;
    requests.abandon();
    socket.close();
  });
}

async function run(file) {
  const stopping = new AbortController();
  const context = new AudioContext({ latencyHint: "interactive" });
  stop = () => stopping.abort();
  document.body.classList.add("listening");
  $("speak").textContent = "Stop";
  try {
    const source = await (file ? recording(context, file) : microphone(context, stopping.signal));
    await context.audioWorklet.addModule("capture.js");
    const mono = { channelCount: 1, channelCountMode: "explicit", numberOfOutputs: 0 };
    const capture = new AudioWorkletNode(context, "capture", mono);
    await converse(context, capture, stopping.signal, () => {
      source.connect(capture);
      source.start?.();
      say(file ? `Playing ${file.name}` : "Listening");
      if (context.state === "suspended") {
        document.addEventListener("click", () => context.resume(), { once: true });
        say(`Click anywhere if ${file?.name ?? "listening"} does not start.`);
      }
    });
    say("Stopped. Press Speak, or drop an audio file anywhere.");
  } catch (error) {
    say(error.message, true);
  } finally {
    stopping.abort();
    context.close();
    stop = null;
    document.body.classList.remove("listening");
    $("speak").textContent = "Speak";
  }
}

let running = Promise.resolve();
function start(file) {
  stop?.();
  running = running.then(() => run(file));
}

$("speak").onclick = () => (stop ? stop() : start());
$("choose").onclick = () => $("file").click();
$("file").onchange = ({ target }) => {
  if (target.files[0]) start(target.files[0]);
  target.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  if (event.dataTransfer.files[0]) start(event.dataTransfer.files[0]);
};
$("token").hidden = !(await (await fetch("health")).json()).token_required;
