import {
  RESTJSONErrorCodes as Codes,
  DiscordAPIError,
  RateLimitError,
  type REST,
  Routes,
  SnowflakeUtil,
} from 'discord.js';
import { pino } from 'pino';
import { z } from 'zod';
import { games } from '../../app/games.ts';
import { fairRoll } from '../../app/process/fair-roll.ts';
import type { Identity } from '../../app/process/identify.ts';
import { messageOf } from '../../base/message-of.ts';
import { filesOf, renderEdit, renderNew } from '../../discord/render.ts';
import { countMissingSprites, Sprites } from '../../discord/sprites.ts';
import { EngineClient } from '../../games/connect4/worker/client.ts';
import type { Screen } from '../../ui/screen.ts';
import { translatorFor } from '../../ui/translator.ts';
import { explainRefusal } from './explain-refusal.ts';
import { type SampleContext, samples } from './samples.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const messageSchema = z.object({ id: z.string() });

interface Trial {
  readonly rest: REST;
  readonly channelId: string;
  readonly stopped: AbortSignal;
  readonly explain: (error: unknown, screen?: Screen) => string;
}

/** Posts, edits and deletes each sample in a real channel, and reports what Discord refused. */
export async function tryChannel(
  identity: Identity,
  channelId: string,
  report: (name: string, fault: string | false) => void,
): Promise<void> {
  const { rest, application } = identity;
  const explain: Trial['explain'] = (error, screen) => explainRefusal(error, application, screen);
  const unseen = await rest.get(Routes.channel(channelId)).then(() => false as const, explain);
  report('The bot sees the channel', unseen);
  if (unseen) return;

  const context = await createContext(identity);
  const stopping = new AbortController();
  const trial = { rest, channelId, stopped: stopping.signal, explain };
  // The request in hand is left to end, or its message could not be found to delete.
  const stop = (): void => stopping.abort();
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    for (const sample of samples) {
      const faults = await Promise.resolve(sample.screens(context)).then(
        (screens) => tryMessage(trial, screens),
        (error: unknown) => [`It could not be drawn: ${messageOf(error)}`],
      );
      const { aborted } = trial.stopped;
      if (faults.length > 0 || !aborted) report(sample.name, faults.join('\n') || false);
      if (!aborted) continue;
      console.log('\nStopped.');
      process.exit(130);
    }
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    await context.engine.close();
  }
}

async function createContext({ rest, application }: Identity): Promise<SampleContext> {
  const sprites = new Sprites();
  // With none missing, `upload` only reads. The check of the emoji has reported any failure.
  await countMissingSprites(rest, application.id, games)
    .then((missing) => (missing === 0 ? sprites.upload(rest, application.id, games) : undefined))
    .catch(() => {});
  return {
    ui: { ...translatorFor(), draw: sprites.draw },
    engine: new EngineClient(pino({ level: 'silent' })),
    by: { id: application.id, name: application.name },
    now: Date.now(),
    roll: fairRoll,
  };
}

/** Resolves with what went wrong. Whatever was posted is deleted, whatever else fails. */
async function tryMessage(trial: Trial, screens: Screen[]): Promise<string[]> {
  const { rest, channelId, stopped, explain } = trial;
  const [first, ...edits] = screens.map((screen) => ({ ...screen, mentions: [], isSilent: true }));
  if (!first || stopped.aborted) return [];

  let id: string;
  try {
    // With the nonce, a second try finds the first one's message.
    const body = { ...renderNew(first), nonce: `${SnowflakeUtil.generate()}`, enforce_nonce: true };
    const post = (): Promise<unknown> =>
      rest.post(Routes.channelMessages(channelId), { body, files: filesOf(first) });
    id = messageSchema.parse(await twice(post)).id;
  } catch (error) {
    const ifPosted = isRefusal(error)
      ? []
      : ['If the message is there after all, delete it by hand.'];
    return [`Posting failed. ${explain(error, first)}`, ...ifPosted];
  }

  const route = Routes.channelMessage(channelId, id);
  const faults: string[] = [];
  for (const screen of edits) {
    if (stopped.aborted || faults.length > 0) break;
    await rest
      .patch(route, { body: renderEdit(screen), files: filesOf(screen) })
      .catch((error: unknown) => faults.push(`Editing failed. ${explain(error, screen)}`));
  }
  await twice(() => rest.delete(route)).catch((error: unknown) => {
    if (error instanceof DiscordAPIError && error.code === Codes.UnknownMessage) return;
    faults.push(`Deleting failed. ${explain(error)}`, `Delete message ${id} by hand.`);
  });
  return faults;
}

/** Tries once more when no answer came, which discord.js does only for some causes. */
function twice(request: () => Promise<unknown>): Promise<unknown> {
  return request().catch((error: unknown) => {
    if (isRefusal(error)) throw error;
    return request();
  });
}

function isRefusal(error: unknown): boolean {
  return error instanceof DiscordAPIError || error instanceof RateLimitError;
}
