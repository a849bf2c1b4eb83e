// The table's sounds, made on the spot from noise and sine waves.

import { preferences } from "../shared/preferences.js";

/** @type {AudioContext | null} */
let audio = null;

// Browsers allow sound only once the player has touched the page.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    if (!preferences().sound || !globalThis.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

/** @typedef {{at?: number, pitch: number, length: number, volume: number, noise?: boolean}} Note */

/** @param {number[]} pitches @param {number} step seconds between them @returns {Note[]} */
function chime(pitches, step) {
  return pitches.map((pitch, index) => ({ at: index * step, pitch, length: 0.55, volume: 0.11 }));
}

/** @param {number} at @returns {Note[]} */
function rap(at) {
  return [
    { at, pitch: 150, length: 0.11, volume: 0.5 },
    { at, pitch: 520, length: 0.06, volume: 0.7, noise: true },
  ];
}

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  tile: [
    { pitch: 2300, length: 0.045, volume: 0.8, noise: true },
    { pitch: 240, length: 0.07, volume: 0.25 },
    { at: 0.045, pitch: 3400, length: 0.025, volume: 0.3, noise: true },
  ],
  knock: [...rap(0), ...rap(0.16)],
  draw: [{ pitch: 1200, length: 0.2, volume: 0.22, noise: true }],
  shuffle: [0, 0.05, 0.13, 0.17, 0.26, 0.33, 0.38, 0.47].map((at, index) => ({
    at,
    pitch: 1900 + (index % 3) * 500,
    length: 0.04,
    volume: 0.3,
    noise: true,
  })),
  chip: [0, 0.06].map((at) => ({ at, pitch: 3100 + at * 6000, length: 0.09, volume: 0.08 })),
  turn: chime([659, 880], 0.11),
  score: chime([784, 988, 1175], 0.07),
  won: chime([523, 659, 784, 1047], 0.11),
  over: chime([440, 349], 0.18),
};

/** @param {keyof typeof SOUNDS} name @param {number} [delay] seconds */
export function sound(name, delay = 0) {
  if (audio?.state !== "running" || !preferences().sound) return;
  for (const note of SOUNDS[name]) strike(audio, note, audio.currentTime + delay);
}

/** @param {AudioContext} context @param {Note} note @param {number} now */
function strike(context, { at = 0, pitch, length, volume, noise }, now) {
  const start = now + at;
  const source = noise ? hiss(context, length) : new OscillatorNode(context, { frequency: pitch });
  const band = new BiquadFilterNode(context, { type: "bandpass", frequency: pitch, Q: 1.6 });
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
  source.connect(band).connect(fade).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/** @param {AudioContext} context @param {number} length */
function hiss(context, length) {
  const buffer = context.createBuffer(1, Math.ceil(length * context.sampleRate), context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer });
}
