// On the audio thread: the input as 16-bit PCM, a few milliseconds at a time.

const SECONDS = 0.01;

registerProcessor("capture", class extends AudioWorkletProcessor {
  samples = [];

  process([[input]]) {
    // A file that has ended leaves no input, and is followed by silence.
    for (const x of input ?? new Float32Array(128)) {
      this.samples.push(Math.round(32767 * Math.max(-1, Math.min(1, x))));
    }
    if (this.samples.length >= SECONDS * sampleRate) {
      this.port.postMessage(Int16Array.from(this.samples.splice(0)));
    }
    return true;
  }
});
