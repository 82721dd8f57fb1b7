import type { Context, Game } from '../../play/game.ts';
import { bucketAt, scopeOf } from '../../play/place.ts';
import type { Play } from '../../play/play.ts';
import type { Origin, Outcome, StartRequest } from '../../play/request.ts';
import { everyoneIn } from '../../play/stored-game.ts';
import { Transaction } from '../../store/transaction.ts';
import {
  type GameButton,
  MOVE_DOWN,
  OPEN_PAGE,
  opensPage,
  postsNewMessage,
  REMATCH,
} from '../../ui/button-id.ts';
import { ENGLISH } from '../../ui/catalogues.ts';
import { note } from '../../ui/screen.ts';
import { type Text, text } from '../../ui/text.ts';
import { type Interaction, mayRunEvents, Refusal } from '../interaction.ts';
import { settingsOf } from '../server-settings.ts';
import { type ChatGame, isShared, linkToGame } from './chat-game.ts';
import { withMessage } from './chat-state.ts';
import { rememberLaunch } from './launches.ts';
import { refusalScreen, withLink } from './links.ts';
import { linksInstead, offersLaunch, pageOffer } from './page-offer.ts';
import { paint } from './paint.ts';
import type { ChatParts } from './parts.ts';
import { viewContextOf } from './view-context.ts';

/** Discord's side of the door: it turns a command or a click into a request, and answers it. */
export class ChatPlay {
  constructor(
    private readonly play: Play<ChatGame>,
    private readonly parts: ChatParts,
  ) {}

  start<State>(
    interaction: Interaction,
    rules: Game<State>,
    begin: (context: Context) => State,
  ): Promise<Outcome<ChatGame>> {
    const origin = {
      ...this.originOf(interaction),
      note: (game: ChatGame) => withNewMessage(game, interaction),
    };
    return this.play.start({ ...requestOf(interaction), rules, begin }, origin);
  }

  async click(interaction: Interaction, button: GameButton): Promise<void> {
    const { gameId, words } = button;
    if (opensPage(button)) return this.offerPage(interaction, button);
    const request = { ...requestOf(interaction), scope: scopeOf(interaction.place), gameId };
    if (this.mayBeHost(interaction, button)) {
      const settings = await settingsOf(this.parts.store, interaction.place.guildId).catch(
        () => ({}),
      );
      request.isManager = mayRunEvents(interaction, settings);
    }
    const refuses = (game: ChatGame): Text | undefined => this.refusalOf(game, interaction, button);
    const origin: Origin<ChatGame> = {
      ...this.originOf(interaction, !postsNewMessage(button)),
      knows: (game) => isAtHome(game, interaction, button),
      refuses,
    };
    if (words[0] === REMATCH) {
      await this.play.rematch(
        { ...request, words: words.slice(1) },
        {
          ...origin,
          note: (game) => withNewMessage(game, interaction),
        },
      );
      return;
    }
    const noteClick = (game: ChatGame, hasMoved: boolean, isFollowed = false): ChatGame => {
      const noted = withClick(game, interaction, hasMoved, isFollowed);
      const { clicked } = interaction;
      // On an older copy, the game has moved down already.
      const isMovingDown =
        words[0] === MOVE_DOWN &&
        !refuses(game) &&
        (clicked?.isPrivate || clicked?.id === noted.chat.message?.id);
      return isMovingDown ? withNewMessage(noted, interaction) : noted;
    };
    const action = words[0] === MOVE_DOWN ? undefined : this.actionOf(button);
    await this.play.submit({ ...request, action }, { ...origin, note: noteClick });
  }

  /** Only then is a click worth a read of the settings. */
  private mayBeHost({ mayManageServer, roleIds }: Interaction, { command }: GameButton): boolean {
    const isOrganised = this.parts.games.main.some(
      (game) => game.kind === command && game.isOrganised,
    );
    return isOrganised && !mayManageServer && roleIds.length > 0;
  }

  /** It changes no game, so it needs no request. */
  private async offerPage(interaction: Interaction, button: GameButton): Promise<void> {
    const { store, games, pages } = this.parts;
    const game = await games.get(
      new Transaction(store, bucketAt(interaction.place)),
      button.gameId,
    );
    if (!game || !isAtHome(game, interaction, button))
      throw new Refusal('game.expired', { commands: games.commands });
    if (!pages) throw new Refusal('page.isOff');
    const { reply, by, place } = interaction;
    if (button.words[0] === OPEN_PAGE) return reply.whisper(pageOffer(game, interaction, pages));
    if (offersLaunch(interaction, pages)) {
      await rememberLaunch(this.parts, by.id, place, game.id);
      if (await reply.launch()) return;
    }
    await reply.whisper(linksInstead(game, interaction, pages));
  }

  private actionOf({ command, words }: GameButton): unknown {
    const action = this.parts.games.all
      .filter(({ chat }) => chat.command === command)
      .map(({ chat }) => chat.parseAction(words))
      .find((parsed) => parsed !== undefined);
    if (action === undefined) throw new Refusal('trouble.unknownButton');
    return action;
  }

  private refusalOf(
    game: ChatGame,
    { by, isUnseenByOthers }: Interaction,
    button: GameButton,
  ): Text | undefined {
    if (postsNewMessage(button) && isUnseenByOthers && isShared(game))
      return text('game.unseenByOthers');
    if (button.words[0] !== MOVE_DOWN || everyoneIn(game).some(({ id }) => id === by.id))
      return undefined;
    return text('game.notAPlayer', { commands: this.parts.games.commands });
  }

  private originOf(interaction: Interaction, isAction = false): Origin<ChatGame> {
    const { arrivedAt } = interaction;
    return { arrivedAt, answer: (outcome) => this.answer(interaction, outcome, isAction) };
  }

  private async answer(
    interaction: Interaction,
    outcome: Outcome<ChatGame>,
    isAction: boolean,
  ): Promise<void> {
    const { reply, clicked } = interaction;
    if (outcome.type === 'ignored') return reply.ignore();
    if (outcome.type === 'changed') return paint(this.parts, outcome.game, interaction, outcome);
    if (outcome.type === 'unchanged')
      return paint(this.parts, outcome.game, interaction, { wasIgnored: isAction });

    const { game } = outcome;
    const boardLanguage = game ? (game.language ?? ENGLISH) : interaction.publicUi.language;
    const ui = this.parts.uiFor(interaction.ui.language, boardLanguage);
    if (outcome.type === 'refused') {
      const { text: why, inTheWay } = outcome;
      return reply.whisper(
        game
          ? withLink(note(ui.say(why)), linkToGame(game), ui)
          : refusalScreen(why, inTheWay && linkToGame(inTheWay), interaction),
      );
    }
    const view = outcome.view(viewContextOf(outcome.game, ui));
    const screen = outcome.hasLinks ? view : withLink(view, linkToGame(outcome.game), ui);
    // A private view's own button turns its page, rather than pile up private messages.
    const isOwn = clicked?.isPrivate && clicked.id !== outcome.game.chat.message?.id;
    await reply[isOwn ? 'update' : 'whisper'](screen);
  }
}

function requestOf({
  id,
  by,
  place,
  publicUi,
  madeAt,
  mayManageServer,
}: Interaction): StartRequest {
  const language = publicUi.language === ENGLISH ? undefined : publicUi.language;
  return { requestId: id, actor: by, actedAt: madeAt, isManager: mayManageServer, place, language };
}

/** A tournament's games may be played in a thread, and carry the tournament's buttons there. */
function isAtHome(
  { rules, place }: ChatGame,
  interaction: Interaction,
  button: GameButton,
): boolean {
  const { channelId, parentId } = interaction.place;
  const channels = postsNewMessage(button) ? [channelId] : [channelId, parentId];
  return rules.chat.command === button.command && channels.includes(place.channelId);
}

/** What any click tells us of the game's messages, whatever it asks for. */
function withClick(
  game: ChatGame,
  interaction: Interaction,
  hasMoved: boolean,
  isFollowed: boolean,
): ChatGame {
  const { token, arrivedAt, clicked, place } = interaction;
  let chat = clicked && !clicked.isPrivate ? withMessage(game.chat, { id: clicked.id }) : game.chat;
  // The game that follows may need this token, which is the board's only once it has been painted.
  const isSpare = isFollowed || clicked?.id !== chat.message?.id;
  if (clicked && isSpare && place.channelId === game.place.channelId)
    chat = { ...chat, spareToken: { value: token, at: arrivedAt } };
  return { ...game, chat: hasMoved ? { ...chat, restores: undefined } : chat };
}

/** Makes the answer to this interaction the message that shows the game. */
function withNewMessage(game: ChatGame, { token, arrivedAt }: Interaction): ChatGame {
  return {
    ...game,
    chat: { ...game.chat, isOwnPost: undefined, pendingPost: { value: token, at: arrivedAt } },
  };
}
