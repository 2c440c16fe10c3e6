// Every sound, as a few tones and hisses that the Web Audio API makes on the spot.

/**
 * A tone, or filtered noise, that slides from one pitch to another as it dies away.
 * @typedef {object} Voice
 * @property {OscillatorType | "rumble" | "hiss"} wave
 * @property {number} from In hertz.
 * @property {number} to
 * @property {number} seconds
 * @property {number} volume
 * @property {number} delay In seconds.
 */
/** @typedef {keyof typeof RECIPES} SoundName */

/**
 * @param {Voice["wave"]} wave @param {number} from @param {number} to
 * @param {number} seconds @param {number} volume @returns {Voice}
 */
const voice = (wave, from, to, seconds, volume, delay = 0) => ({
  wave,
  from,
  to,
  seconds,
  volume,
  delay,
});

/** Bells, one after another. @param {number[]} pitches @param {number} gap @param {number} volume */
const bells = (pitches, gap, volume) =>
  pitches.flatMap((hertz, index) => [
    voice("sine", hertz, hertz, 0.6, volume, index * gap),
    voice("sine", 2 * hertz, 2 * hertz, 0.25, volume / 4, index * gap),
  ]);

/** Partials that are out of tune with each other ring like plate. @param {number} hertz @param {number} volume */
const metal = (hertz, volume) =>
  [1, 1.59, 2.76].map((ratio) =>
    voice("triangle", hertz * ratio, hertz * ratio * 0.97, 0.35 / ratio, volume / ratio),
  );

/** Each is given a power from 0 to 1. More is deeper, longer and louder. @satisfies {Record<string, (power: number) => Voice[]>} */
export const RECIPES = {
  burst: (power) => {
    const rounds = Math.round(7 - 4 * power);
    return Array.from({ length: rounds }, (_, round) => (0.28 * round) / rounds).flatMap((at) => [
      voice("hiss", 2200 - 1400 * power, 500, 0.06 + 0.08 * power, 0.7, at),
      voice("square", 190 - 90 * power, 60, 0.05 + 0.06 * power, 0.12 + 0.15 * power, at),
    ]);
  },
  rotary: (power) =>
    Array.from({ length: 16 }, (_, round) => 0.024 * round).flatMap((at) => [
      voice("hiss", 2000 - 900 * power, 600, 0.05, 0.55, at),
      voice("square", 170 - 60 * power, 70, 0.04, 0.2, at),
    ]),
  jet: () => [voice("rumble", 500, 1500, 0.9, 0.8), voice("hiss", 900, 400, 0.8, 0.5)],
  beam: (power) => [
    voice("sawtooth", 2200 - 1200 * power, 180, 0.4, 0.18),
    voice("sine", 900 - 400 * power, 700 - 400 * power, 0.45, 0.25),
  ],
  shell: (power) => [
    voice("sine", 260 - 90 * power, 50, 0.25, 0.7),
    voice("rumble", 1400, 200, 0.15 + 0.2 * power, 0.6),
  ],
  missile: () => [voice("hiss", 500, 2600, 0.7, 0.8), voice("rumble", 700, 200, 0.3, 0.5)],
  rocket: () => [voice("hiss", 3000, 900, 0.4, 0.7), voice("sine", 240, 60, 0.15, 0.5)],
  explosion: (power) => [
    voice("rumble", 2400, 90, 0.5 + 1.1 * power, 0.5 + 0.3 * power),
    voice("sine", 130, 32, 0.35 + 0.5 * power, 0.35 + 0.15 * power),
  ],
  clang: (power) => [...metal(520 - 260 * power, 0.25), voice("hiss", 3000, 1200, 0.06, 0.4)],
  ricochet: () => [voice("sine", 3200, 1300, 0.25, 0.14), voice("hiss", 4000, 3000, 0.04, 0.3)],
  crash: (power) => [
    ...metal(170, 0.3),
    voice("rumble", 1800, 150, 0.35 + 0.4 * power, 0.7),
    voice("sine", 110, 35, 0.3 + 0.2 * power, 0.5),
  ],
  critical: () => [0, 0.16].map((at) => voice("square", 880, 620, 0.22, 0.16, at)),
  step: () => [voice("sine", 120, 45, 0.14, 0.25), voice("rumble", 700, 150, 0.08, 0.2)],
  servo: () => [voice("sawtooth", 140, 330, 0.45, 0.1), voice("hiss", 1500, 2500, 0.3, 0.1)],
  groan: () => [voice("sawtooth", 210, 60, 0.9, 0.18), voice("sawtooth", 223, 66, 0.9, 0.12)],
  swing: () => [voice("hiss", 400, 1600, 0.25, 0.5)],
  skid: () => [voice("sawtooth", 1150, 850, 0.5, 0.06), voice("hiss", 2400, 1500, 0.55, 0.35)],
  scrape: () => [voice("hiss", 1100, 500, 0.6, 0.6), voice("sawtooth", 95, 70, 0.5, 0.12)],
  score: () => bells([784, 1175], 0.08, 0.18),
  fanfare: () => bells([392, 523, 659, 784], 0.13, 0.22),
  "your-move": () => bells([659, 880], 0.16, 0.3),
  message: () => bells([1319], 0, 0.15),
};

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noises = new WeakMap();

/** @param {BaseAudioContext} context */
function noiseFor(context) {
  let noise = noises.get(context);
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.getChannelData(0).set(Array.from({ length: noise.length }, () => 2 * Math.random() - 1));
    noises.set(context, noise);
  }
  return noise;
}

/** @param {Voice[]} voices @param {AudioNode} output */
export function synthesise(voices, output) {
  const { context } = output;
  for (const { wave, from, to, seconds, volume, delay } of voices) {
    const start = context.currentTime + delay;
    const end = start + seconds;
    const loudness = new GainNode(context, { gain: 0 });
    // A sound that starts at full volume clicks.
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
    loudness.gain.exponentialRampToValueAtTime(0.002, end);
    const pitched =
      wave === "rumble" || wave === "hiss"
        ? new BiquadFilterNode(context, { type: wave === "rumble" ? "lowpass" : "bandpass" })
        : new OscillatorNode(context, { type: wave });
    pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    const source =
      pitched instanceof OscillatorNode
        ? pitched
        : new AudioBufferSourceNode(context, { buffer: noiseFor(context), loop: true });
    if (source !== pitched) source.connect(pitched);
    pitched.connect(loudness).connect(output);
    source.start(start);
    source.stop(end);
  }
}
