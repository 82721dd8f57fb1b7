import type { Services } from '../../../discord/command.ts';
import { type Interaction, Refusal } from '../../../discord/interaction.ts';
import type { Expected } from '../../../discord/reply.ts';
import { retryWhileStoreFails } from '../../../play/retry.ts';
import type { Screen } from '../../../ui/screen.ts';
import { termsFor } from '../../two-player/terms.ts';
import { connect4 } from '../index.ts';
import { playFrom } from '../review/play-from.ts';
import { positionAfter } from '../rules.ts';
import type { EngineClient } from '../worker/client.ts';
import { faultInWords, readMoves } from './read-moves.ts';
import { whyWithheld } from './spoilers.ts';
import { unfinishedOf } from './stored.ts';
import { analysisView, type Study } from './view.ts';

type AnalysisServices = Services & { readonly engine: EngineClient };

const ANSWERS: Readonly<Record<string, Expected>> = {
  open: 'whisper',
  drop: 'update',
  back: 'update',
  next: 'update',
  from: 'post',
};

export function expectedFor([verb = '']: readonly string[]): Expected {
  return ANSWERS[verb] ?? 'whisper';
}

export async function openAnalysis(
  interaction: Interaction,
  written: string,
  services: AnalysisServices,
): Promise<void> {
  const { moves, fault } = readMoves(written);
  if (fault) throw new Refusal('analyse.unreadable', { cause: faultInWords(fault) });
  await interaction.reply.whisper(await show({ moves, game: moves }, interaction, services));
}

export async function onAnalysisClick(
  interaction: Interaction,
  [verb = '', moves = '', game = '']: readonly string[],
  services: AnalysisServices,
): Promise<void> {
  const isLegal = (line: string): boolean => readMoves(line).moves === line;
  if (!Object.hasOwn(ANSWERS, verb) || !isLegal(moves) || !isLegal(game))
    throw new Refusal('trouble.unknownButton');
  if (verb === 'from') return playOn(moves, interaction, services);
  const screen = await show({ moves, game }, interaction, services);
  await (verb === 'open' ? interaction.reply.whisper(screen) : interaction.reply.update(screen));
}

async function show(
  study: Study,
  interaction: Interaction,
  services: AnalysisServices,
): Promise<Screen> {
  const { moves } = study;
  if (positionAfter(moves).outcome) return analysisView(study, [], interaction.ui);
  await refuseSpoiler(moves, interaction, services);
  return analysisView(study, await services.engine.columnResults(moves), interaction.ui);
}

async function playOn(moves: string, interaction: Interaction, services: Services): Promise<void> {
  if (positionAfter(moves).outcome) throw new Refusal('trouble.unknownButton');
  // The computer's hints would tell as much as the analysis.
  await refuseSpoiler(moves, interaction, services);
  const terms = termsFor('live', interaction.settings, services);
  await services.play.start(interaction, connect4, playFrom(moves, terms));
}

async function refuseSpoiler(
  moves: string,
  { by, arrivedAt }: Interaction,
  services: Services,
): Promise<void> {
  const unfinished = await retryWhileStoreFails(services, arrivedAt, () =>
    unfinishedOf(by.id, services),
  );
  const withheld = whyWithheld(moves, unfinished);
  if (withheld) throw new Refusal(withheld);
}
