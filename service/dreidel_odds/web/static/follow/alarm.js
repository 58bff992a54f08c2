// Makes sure that a table notices the bell, as far as its browser allows.

const PITCH = 880;
const STRIKES = [0, 0.35, 0.7]; // seconds
const FADE = 1.2;

let audio;
let wakeLock;

/** A browser lets a page make a sound only if it asked during a tap. */
export function warmUp() {
  audio ??= new AudioContext();
  audio.resume();
}

export function ring() {
  if (!audio) return;
  // eslint-disable-next-line compat/compat -- it is used only where it exists
  navigator.vibrate?.([200, 100, 200]);
  for (const start of STRIKES.map((delay) => audio.currentTime + delay)) {
    const [tone, volume] = [new OscillatorNode(audio, { frequency: PITCH }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + FADE);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + FADE);
  }
}

/** A phone that has gone to sleep rings no bell. One that refuses to stay awake is left to sleep. */
export function stayAwake(isWanted) {
  if (isWanted && !document.hidden) {
    // @ts-expect-error: Safari has it only from 16.4
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => {});
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

// The browser takes the lock from a page that is hidden, so it must be asked for again.
document.addEventListener("visibilitychange", () => stayAwake(false));
