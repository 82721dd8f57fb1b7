import { type Interaction, mayRunEvents } from '../../discord/interaction.ts';
import type { Ui } from '../../ui/text.ts';
import type { Schedule } from './schedule.ts';

/** Who is looking at the schedules, and from where. */
export interface Viewer {
  readonly ui: Ui;
  readonly channelId: string;
  /** The server has chosen a time zone. */
  readonly hasZone: boolean;
  mayChange(schedule: Schedule): boolean;
}

export function viewerOf(interaction: Interaction): Viewer {
  const { ui, by, place, settings } = interaction;
  return {
    ui,
    channelId: place.channelId,
    hasZone: settings.timezone !== undefined,
    // Where anyone may open a tournament, a member may plan a single one, and take that back.
    mayChange: ({ plan, organiser }) =>
      mayRunEvents(interaction) || (!plan.isOfficial && organiser.id === by.id),
  };
}
