// Sounds are synthesised: a burst of noise for a move, and a harp note for a card going home.

const PENTATONIC = [0, 2, 4, 7, 9];

/** @type {AudioContext | undefined} */
let audio;

/** @param {import("../games/types").Change} change */
export function playSound({ cause, move, view, before, played }) {
  audio ??= new AudioContext();
  audio.resume();
  if (view.status === "won" && before.status !== "won") {
    for (const [n, degree] of [0, 2, 3, 5, 7, 8, 10].entries()) pluck(audio, degree, n * 0.09);
  } else if (cause === "refused") {
    pluck(audio, -7, 0);
  } else if (cause === "finish" || cause === "restart") {
    for (let n = 0; n < Math.min(played?.length ?? 6, 28); n++) brush(audio, 1800, n * 0.07);
  } else if (cause !== "sync" && cause !== "face") {
    brush(audio, move === "s" ? 2600 : 1300, 0);
    if (cause !== "undo" && move?.[3] === "f") pluck(audio, view.foundations[move[1]] - 1, 0.08);
  }
}

/** @param {AudioContext} audio @param {AudioNode} source @param {number} loudness @param {number} at @param {number} length */
function fade(audio, source, loudness, at, length) {
  const level = new GainNode(audio, { gain: 0 });
  const { gain } = level;
  source.connect(level).connect(audio.destination);
  gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness, at + 0.006);
  gain.exponentialRampToValueAtTime(0.0001, at + length);
}

/** @param {AudioContext} audio @param {number} frequency @param {number} wait */
function brush(audio, frequency, wait) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 8, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const filter = noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }));
  fade(audio, filter, 0.35, audio.currentTime + wait, 0.12);
  noise.start(audio.currentTime + wait);
}

/** @param {AudioContext} audio @param {number} degree @param {number} wait */
function pluck(audio, degree, wait) {
  const octave = Math.floor(degree / 5);
  const frequency = 294 * 2 ** (octave + PENTATONIC[degree - octave * 5] / 12);
  const string = new OscillatorNode(audio, { type: "triangle", frequency });
  fade(audio, string, 0.12, audio.currentTime + wait, 0.8);
  string.start(audio.currentTime + wait);
  string.stop(audio.currentTime + wait + 0.8);
}
