// Sends the microphone or a file to the server at the pace of speech, and shows what comes back.

import { Requests, element } from "./requests.js";
import { ConnectionError, TokenError, converse, describe } from "./server.js";
import { microphone, recording } from "./sources.js";
import { Timeline } from "./timeline.js";

const $ = (id) => document.getElementById(id);
const INVITATION = "Press Speak, or drop an audio file anywhere.";
const SPEECH_EXPECTED = 5; // seconds
const requests = new Requests($);
const timeline = new Timeline($("timeline"));
let stop = null; // ends the run that is going on

function say(text, error = null) {
  if ($("status").textContent !== text) $("status").textContent = text;
  $("status").classList.toggle("error", Boolean(error));
  $("reconnect").hidden = !(error instanceof ConnectionError);
  if (error instanceof TokenError) {
    $("token").hidden = false;
    $("token").select();
  }
}

async function introduce() {
  const { name, examples } = (await describe($("token").value)) ?? { name: "", examples: [] };
  $("domain").textContent = name;
  $("examples").hidden = !examples.length;
  $("examples").replaceChildren("Try ", ...examples.map((text) => element("q", "", text)));
}

async function run(file) {
  const stopping = new AbortController();
  const context = new AudioContext({ latencyHint: "interactive" });
  const doing = file ? `Playing ${file.name}` : "Listening";
  let heard = false;
  stop = () => stopping.abort();
  document.body.classList.add("listening");
  $("speak").textContent = "Stop";
  try {
    await introduce();
    const source = await (file ? recording : microphone)(context, stopping, file);
    const hear = (samples, seconds) => {
      timeline.hear(samples, seconds);
      if (file) $("progress").value = seconds / source.duration;
      const advice = file ? "" : " Is the right microphone on?";
      say(heard || seconds < SPEECH_EXPECTED ? doing : `${doing}, but no speech is heard.${advice}`);
    };
    const show = (event, seconds) => {
      if (event.event === "ready") {
        timeline.clear();
        $("progress").hidden = !file;
        document.addEventListener("click", () => context.resume(), { signal: stopping.signal });
        say(context.state === "suspended" ? `${doing}: click anywhere if it does not start.` : doing);
      }
      heard ||= event.event === "add";
      requests.show(event, seconds);
      timeline.show(event, seconds);
    };
    await converse({ source, rate: context.sampleRate, token: $("token").value, signal: stopping.signal, hear, show });
    say(`Stopped${heard ? "" : ", and no speech was heard"}. ${INVITATION}`);
  } catch (error) {
    say(error.message, error);
  } finally {
    stopping.abort();
    context.close();
    requests.abandon();
    stop = null;
    document.body.classList.remove("listening");
    $("speak").textContent = "Speak";
    Object.assign($("progress"), { hidden: true, value: 0 });
  }
}

let running = Promise.resolve();
function start(file) {
  stop?.();
  running = running.then(() => run(file));
}

const connect = () => introduce().then(() => stop || say(INVITATION), (error) => say(error.message, error));

$("speak").onclick = () => (stop ? stop() : start());
$("choose").onclick = () => $("file").click();
$("reconnect").onclick = connect;
$("token").onkeydown = ({ key }) => {
  if (key === "Enter") connect();
};
$("file").onchange = ({ target }) => {
  if (target.files[0]) start(target.files[0]);
  target.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  if (event.dataTransfer.files[0]) start(event.dataTransfer.files[0]);
};
connect();
