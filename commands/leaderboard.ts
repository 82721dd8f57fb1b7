import { command, type Services } from '../src/discord/command.ts';
import { type Interaction, Refusal } from '../src/discord/interaction.ts';
import { download } from '../src/features/seasons/download.ts';
import { hallScreen, hasSeasons, seasonScreen } from '../src/features/seasons/screens.ts';
import { HALL, OPEN_HALL, SEASON } from '../src/features/seasons/view.ts';
import { leaderboardPage } from '../src/features/standings/leaderboard.ts';
import { puzzleLeaderboard } from '../src/games/connect4/puzzle/stored.ts';
import { gameLeaderboards, type Leaderboard } from '../src/records/leaderboard.ts';
import { DOWNLOAD } from '../src/records/season-buttons.ts';
import { commandButtonId, wholeNumber } from '../src/ui/button-id.ts';
import type { Button, Screen } from '../src/ui/screen.ts';
import type { Translator } from '../src/ui/text.ts';

/** The first game's leaderboard. */
const RATINGS = 'ratings';
const TABS = {
  [SEASON]: 'season.name',
  [RATINGS]: 'leaderboard.ratings',
  [HALL]: 'hall.title',
} as const;

export const leaderboardCommand = command({
  name: 'leaderboard',
  description: 'command.leaderboard',
  options: {
    game: {
      type: 'game',
      description: 'command.leaderboard.game',
      choices: ['dice-skill', 'puzzle', SEASON, HALL],
    },
  },
  async run(interaction, { game }, services) {
    const { guildId } = interaction.place;
    // Where people play only casual games, the season would always be empty.
    const name =
      game ?? (guildId && (await hasSeasons(services.store, guildId)) ? SEASON : RATINGS);
    await interaction.reply.post(await screenNamed(name, 1, interaction, services));
  },
  async onClick(interaction, [name = RATINGS, word = ''], services) {
    const { reply, clicked, ui } = interaction;
    if (name === DOWNLOAD) return download(interaction, word, services);
    const page = wholeNumber(word, 1) ?? 1;
    const inPrivate = { ...interaction, publicUi: ui };
    if (name === OPEN_HALL) return reply.whisper(await screenNamed(HALL, 1, inPrivate, services));
    const viewer = clicked?.isPrivate ? inPrivate : interaction;
    await reply.update(await screenNamed(name, page, viewer, services));
  },
  expects: ([name]) => (name === DOWNLOAD || name === OPEN_HALL ? 'whisper' : 'update'),
});

function screenNamed(
  name: string,
  page: number,
  interaction: Interaction,
  services: Services,
): Promise<Screen> {
  const { place, publicUi } = interaction;
  const { guildId } = place;
  if (name !== SEASON && name !== HALL) {
    const board = leaderboardNamed(name, services);
    const buttons = guildId ? tabsBeside(RATINGS, publicUi) : [];
    return leaderboardPage(interaction, board, page, services, () => ({ buttons }));
  }
  if (!guildId) throw new Refusal('season.onlyInServers');
  const tabs = tabsBeside(name, publicUi);
  if (name === SEASON) return seasonScreen(interaction, guildId, page, tabs, services);
  return hallScreen(guildId, page, publicUi, tabs, services);
}

function tabsBeside(shown: string, { t }: Translator): Button[] {
  return Object.entries(TABS)
    .filter(([name]) => name !== shown)
    .map(([name, label]) => ({ id: commandButtonId('leaderboard', name), label: t(label) }));
}

function leaderboardNamed(wanted: string, { games, records }: Services): Leaderboard {
  const all: Leaderboard[] = [
    ...games.main.flatMap((game) => gameLeaderboards(game, records)),
    puzzleLeaderboard,
  ];
  return all.find(({ name }) => name === wanted) ?? all[0] ?? puzzleLeaderboard;
}
