/** What `clock` takes: minutes for the whole game, and seconds gained with each move. */
export const CLOCK_LIMITS = { minutes: [1, 30], increment: [0, 60] } as const;

export interface Clock {
  readonly bankSeconds: number;
  readonly incrementSeconds: number;
}

const BANK = String.raw`(?<minutes>\d+(?:[.,]\d+)?)(?::(?<seconds>[0-5]\d))?\s*(?:m|mins?|minutes?|'|分钟?|分鐘|분)?`;
const INCREMENT = String.raw`(?<increment>\d+)\s*(?:s|secs?|seconds?|"|秒|초)?`;
const WRITTEN = new RegExp(String.raw`^${BANK}(?:\s*[+|/➕]\s*${INCREMENT})?$`, 'iu');

/** Reads `3+2`, `10 + 5`, `5|3`, `1:30+1`, `3m+2s` or a bare `5`, in full-width characters too. */
export function readClock(written: string): Clock | undefined {
  const { minutes, seconds, increment } =
    WRITTEN.exec(written.normalize('NFKC').trim())?.groups ?? {};
  if (minutes === undefined) return undefined;
  return {
    bankSeconds: Math.round(Number(minutes.replace(',', '.')) * 60) + Number(seconds ?? 0),
    incrementSeconds: Number(increment ?? 0),
  };
}

export function isWithinLimits({ bankSeconds, incrementSeconds }: Clock): boolean {
  const { minutes, increment } = CLOCK_LIMITS;
  return (
    bankSeconds >= minutes[0] * 60 &&
    bankSeconds <= minutes[1] * 60 &&
    incrementSeconds <= increment[1]
  );
}
