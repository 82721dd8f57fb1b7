import { type ChatGame, linkToGame } from '../../discord/boards/chat-game.ts';
import { viewContextOf } from '../../discord/boards/view-context.ts';
import type { Services } from '../../discord/command.ts';
import type { Interaction } from '../../discord/interaction.ts';
import { gamesPlayedBy, MAX_LIVE_GAMES } from '../../play/live-games.ts';
import { bucketAt, scopeOf } from '../../play/place.ts';
import { gameIdOf } from '../../play/stored-game.ts';
import { indexes } from '../../records/keys.ts';
import { Transaction } from '../../store/transaction.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { lines, link, small } from '../../ui/markdown.ts';
import { accents, type Block, type Button, type Screen } from '../../ui/screen.ts';

/** Each game takes three of a message's 40 components. */
const PAGE_SIZE = 8;

/** A person's games in this server, and the challenges that wait for their answer. */
async function readLiveGames(
  { place, by }: Interaction,
  { store, games, log }: Services,
): Promise<{ live: ChatGame[]; unreadable: number }> {
  const reads = new Transaction(store, bucketAt(place));
  const scope = scopeOf(place);
  const playing = await gamesPlayedBy(reads, by.id, scope);
  const named = await store.ranked(reads.bucket, indexes.ofPerson(by.id), 0, MAX_LIVE_GAMES);
  const keys = [...new Set([...playing, ...named.filter(gameIdOf)])];
  const documents = await reads.getAll(games.kind, keys);
  for (const error of reads.skipped) log.error(error);
  return {
    live: documents
      .flatMap((document, at) => (document ? games.open(keys[at] ?? '', document) : []))
      .filter((game) => game.endedAt === undefined && scopeOf(game.place) === scope),
    unreadable: documents.slice(0, playing.length).filter((document) => !document).length,
  };
}

/** Pages count from 0. `toPastGames` leads on to the person's finished games. */
export async function liveGamesPage(
  interaction: Interaction,
  wanted: number,
  toPastGames: Button,
  services: Services,
): Promise<Screen> {
  const {
    place,
    by,
    ui: { t },
  } = interaction;
  const { live, unreadable } = await readLiveGames(interaction, services);
  const waitsForYou = ({ rules, state }: ChatGame): number =>
    Number(rules.people.waitsFor(state).some(({ id }) => id === by.id));
  live.sort((a, b) => waitsForYou(b) - waitsForYou(a));
  const lastPage = Math.max(0, Math.ceil(live.length / PAGE_SIZE) - 1);
  const page = Math.min(wanted, lastPage);
  const shown = live.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const turnTo = (label: string, to: number): Button[] =>
    to >= 0 && to <= lastPage ? [{ id: commandButtonId('games', to), label }] : [];
  return {
    accent: accents.live,
    blocks: [
      live.length > 0
        ? `### ${t('games.title')}`
        : t('games.none', { commands: services.games.commands }),
      ...shown.map((game) => entry(game, interaction)),
      lines(
        shown.some((game) => game.place.channelId !== place.channelId) &&
          small(t('games.moveFromThere')),
        unreadable > 0 && small(t('games.unreadable', { n: unreadable })),
      ),
      [
        ...turnTo(t('button.previous'), page - 1),
        ...turnTo(t('button.next'), page + 1),
        toPastGames,
      ],
    ],
  };
}

/** A game stays in its channel: moved elsewhere, the other player might not see it. */
function entry(stored: ChatGame, { by, place, ui }: Interaction): Block {
  const { chat } = stored.rules;
  const { channelId } = stored.place;
  const game = link(ui.say(chat.title), linkToGame(stored));
  const summary = chat.summary(stored.state, by);
  if (channelId !== place.channelId)
    return ui.t('games.elsewhere', { game, summary, channel: `<#${channelId}>` });
  return {
    text: ui.t('games.here', { game, summary }),
    button: viewContextOf(stored, ui).moveDown,
  };
}
