// On the audio thread: passes on the microphone's samples, a few milliseconds at a time.

const SECONDS = 0.01;

registerProcessor("capture", class extends AudioWorkletProcessor {
  samples = [];

  process([[input]]) {
    this.samples.push(...(input ?? []));
    if (this.samples.length >= SECONDS * sampleRate) {
      this.port.postMessage(Float32Array.from(this.samples.splice(0)));
    }
    return true;
  }
});
