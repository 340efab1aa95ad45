// The microphone and a file, each as a source: `start(send)` makes it send 16-bit PCM as time passes.

const AFTER_A_FILE = 1; // seconds of silence, so that its last request ends as a live one would
const LARGEST_FILE = 100e6; // bytes: it is decoded whole
const TICK = 10; // ms

const pcm = (floats) => Int16Array.from(floats, (x) => Math.round(32767 * Math.max(-1, Math.min(1, x))));

export async function microphone(context, stopping) {
  if (!isSecureContext) {
    throw new Error("A browser gives its microphone only to https or localhost. A file will work.");
  }
  // The model learnt from noisy speech, not from speech that was cleaned.
  const audio = { noiseSuppression: false, echoCancellation: false, autoGainControl: true };
  const media = await navigator.mediaDevices.getUserMedia({ audio }).catch((error) => {
    throw new Error(`The microphone cannot be used: ${error.message}`);
  });
  const [track] = media.getTracks();
  track.onended = () => stopping.abort();
  if (stopping.signal.aborted) track.stop();
  stopping.signal.addEventListener("abort", () => track.stop());
  await context.audioWorklet.addModule("capture.js").catch(() => {
    throw new Error("The server does not answer.");
  });
  const mono = { channelCount: 1, channelCountMode: "explicit", numberOfOutputs: 0 };
  const capture = new AudioWorkletNode(context, "capture", mono);
  return {
    start(send) {
      capture.port.onmessage = ({ data }) => send(pcm(data));
      context.createMediaStreamSource(media).connect(capture);
    },
  };
}

// It needs no worklet, which a page over plain HTTP cannot have.
export async function recording(context, stopping, file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over ${LARGEST_FILE / 1e6} MB.`);
  const buffer = await context.decodeAudioData(await file.arrayBuffer()).catch(() => {
    throw new Error(`${file.name} is not audio that this browser can read.`);
  });
  const duration = buffer.duration + AFTER_A_FILE;
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, n) => buffer.getChannelData(n));
  return {
    duration,
    channels: channels.length, // the server mixes them
    start(send) {
      const player = new AudioBufferSourceNode(context, { buffer });
      player.connect(context.destination);
      player.start();
      const begun = context.currentTime;
      let sent = 0;
      const timer = setInterval(() => {
        const played = Math.min(context.currentTime - begun, duration);
        const frames = Math.round(played * context.sampleRate) - sent;
        const interleaved = (_, n) => channels[n % channels.length][sent + Math.floor(n / channels.length)] ?? 0;
        if (frames) send(pcm(Float32Array.from({ length: frames * channels.length }, interleaved)));
        sent += frames;
        if (played === duration) stopping.abort();
      }, TICK);
      stopping.signal.addEventListener("abort", () => clearInterval(timer));
    },
  };
}
