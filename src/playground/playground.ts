import { join } from 'node:path';
import { Autoplay } from './autoplay/autoplay.ts';
import { CHANNELS, PEOPLE } from './cast.ts';
import { readChat, writeChat } from './chat-file.ts';
import { StandIn } from './discord/stand-in.ts';
import { servePage } from './routes.ts';
import { onChange, type Stage, type Wakes } from './stage.ts';

export interface Playground {
  /** The chat page. */
  readonly url: string;
  /** The REST base that the bot logs in to, with `token`. */
  readonly apiUrl: string;
  readonly token: string;
  /** How much time people have let pass in the page, restarts included. */
  readonly skippedMs: () => number;
  /** From now on, a skip stops at each of these wakes. */
  follow(wakes: Wakes): void;
  close(): Promise<void>;
}

/** Starts a local Discord with a chat page on top. The chat is kept in `dataDir`. */
export async function startPlayground(options: {
  port: number;
  dataDir: string;
}): Promise<Playground> {
  const file = join(options.dataDir, 'chat.json');
  const saved = readChat(file);
  const standIn = await StandIn.start({
    port: options.port,
    people: PEOPLE,
    channels: CHANNELS,
    record: false,
    saved,
    fallback: (request, response) => void servePage(stage, request, response),
  });
  const autoplay = new Autoplay(standIn);
  autoplay.turn(saved?.isAutoplayOn ?? false);
  const stage: Stage = { standIn, autoplay };

  let unsaved = false;
  const save = (): void => {
    if (unsaved) writeChat(file, { ...standIn.snapshot(), isAutoplayOn: autoplay.isOn });
    unsaved = false;
  };
  // This listens before any page, so a change is on disk before one shows it.
  const stopSaving = onChange(stage, () => {
    unsaved = true;
    setImmediate(save);
  });

  return {
    url: standIn.url,
    apiUrl: standIn.apiUrl,
    token: standIn.token,
    skippedMs: () => standIn.skippedMs,
    follow(wakes) {
      stage.wakes = wakes;
    },
    async close() {
      stopSaving();
      await standIn.close();
      save();
      autoplay.turn(false);
    },
  };
}
