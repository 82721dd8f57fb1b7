import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import type { Chat } from './chat.ts';
import { buttonsOf } from './reading.ts';

/** Solves a puzzle by trying its columns in turn. It reads no words, so it works in any language. */
export async function solveByTrial(chat: Chat, user: Person, puzzle: ChatMessage) {
  let view = puzzle;
  for (let turn = 0; ; ) {
    const ids = buttonsOf(view).flatMap(({ custom_id: id, disabled }) =>
      disabled ? [] : (id ?? []),
    );
    const drops = ids.filter((id) => id.startsWith('/puzzle:drop:'));
    const id =
      ids.find((each) => each.startsWith('/puzzle:again:')) ?? drops[turn++ % drops.length];
    if (!id) return view;
    view = await chat.answerTo(chat.clickId(user, view, id), view);
  }
}
