import { useEffect, useRef, useState } from 'preact/hooks';

const KEY = 'fours-sound';
let audio: AudioContext | undefined;

/** A short knock, made here so that there is no file to load. */
function knock(pitch: number): void {
  audio ??= new AudioContext();
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.setValueAtTime(pitch, now).exponentialRampToValueAtTime(pitch / 2, now + 0.1);
  volume.gain.setValueAtTime(0.3, now).exponentialRampToValueAtTime(0.001, now + 0.12);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.12);
}

/** A browser that blocks storage throws, and then the choice lasts only for this visit. */
function remembered(value?: string): string | null {
  try {
    if (value !== undefined) localStorage.setItem(KEY, value);
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Knocks for each new chip, once it has been turned on. */
export function useSound(chips: number): [isOn: boolean, toggle: () => void] {
  const [isOn, setIsOn] = useState(() => remembered() === 'on');
  const before = useRef(chips);
  useEffect(() => {
    if (isOn && chips > before.current) knock(chips % 2 === 1 ? 440 : 330);
    before.current = chips;
  }, [chips, isOn]);
  const toggle = (): void => {
    remembered(isOn ? 'off' : 'on');
    if (!isOn) knock(440);
    setIsOn(!isOn);
  };
  return [isOn, toggle];
}
