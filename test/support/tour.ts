import { vi } from 'vitest';
import { THEMES } from '../../src/games/connect4/puzzle/themes.ts';
import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import { solveByTrial } from './by-trial.ts';
import { buttonsOf, movesOf, textOf } from './reading.ts';
import type { Defer } from './scratch.ts';
import { chatWithTime, DAY, MINUTE, TURN } from './time.ts';

const CROWD = 10;
const ROLLS = `1624 26 6666 1123 4 1266 66 4444 11 5555 1356 ${'1234'.repeat(CROWD + 90)}`;
const TIE = '441762455537467554571241637733332612611622';

/**
 * Takes the bot through every kind of screen, and returns each version of each message. It reads
 * no words, so it works in any language.
 */
export async function tour(defer: Defer) {
  const stage = await chatWithTime(defer, { rolls: ROLLS.match(/\d/g)?.map(Number) });
  const { discord } = stage;
  const messages = new Set<ChatMessage>();
  discord.onChange((id) => {
    const message = discord.message(id ?? '');
    if (message) messages.add(message);
  });
  const guide = guideOf(stage);
  for (const part of [
    records,
    dice,
    challenges,
    matches,
    computer,
    fairMatches,
    insights,
    clocks,
    crowd,
    table,
    puzzles,
    dailyDice,
    analyses,
    settings,
    tournaments,
    gameNight,
    seasons,
    records,
    insights,
    erasing,
  ]) {
    await stage.settle();
    await part(guide);
  }
  return { messages: [...messages], commands: discord.commands(), people: discord.people };
}

type Guide = ReturnType<typeof guideOf>;

function guideOf({ chat, settle, pass }: Awaited<ReturnType<typeof chatWithTime>>) {
  const { ada, ben, cleo } = chat;

  /** The enabled button whose id has these words, in which `*` is any word. */
  function find(message: ChatMessage, words: string) {
    const pattern = new RegExp(`:${words.replaceAll('*', '[^:]+')}(:|$)`);
    const enabled = buttonsOf(message).filter(({ disabled }) => !disabled);
    return enabled.find((button) => pattern.test(button.custom_id ?? ''))?.custom_id;
  }

  const send = (user: Person, message: ChatMessage, customId: string) =>
    chat.answerTo(chat.clickId(user, message, customId), message);

  /** Presses each button on the answer to the one before. */
  async function press(user: Person, first: ChatMessage, ...buttons: string[]) {
    let message = first;
    for (const words of buttons) {
      const id = find(message, words);
      if (!id) throw new Error(`No button "${words}" on:\n${textOf(message)}`);
      message = await send(user, message, id);
    }
    return message;
  }

  async function drop(first: ChatMessage, columns: string, players = [ada, ben]) {
    let board = first;
    for (const [move, column] of columns.split('').entries()) {
      board = await press(players[move % 2] as Person, board, `drop:*:${column}`);
    }
    return board;
  }

  async function match(columns: string, options = {}, channel = chat.channel) {
    const challenge = await chat.run(
      ada,
      'connect4',
      { opponent: ben.id, first: 'me', ...options },
      channel,
    );
    return drop(await press(ben, challenge, 'accept'), columns);
  }

  /** The message, once the bot has done all that it owes. */
  async function settled(message: ChatMessage) {
    await settle();
    return chat.latest(message);
  }

  return { chat, ada, ben, cleo, pass, find, send, press, drop, match, settled };
}

async function records({ chat, ada, ben, cleo, press }: Guide) {
  for (const name of ['help', 'games', 'tally', 'stats', 'leaderboard']) await chat.run(ada, name);
  for (const game of ['dice', 'dice-skill', 'puzzle', 'tournament'])
    await chat.run(cleo, 'leaderboard', { game });
  const help = await chat.run(ada, 'help');
  await press(ada, help, 'connect4', 'dice', 'tournament');
  await chat.run(ben, 'games', { player: ada.id });
  await chat.run(ada, 'stats', { player: ben.id });
  await chat.run(ada, 'stats', { player: chat.discord.bot.id });
  await chat.run(ada, 'tally', {}, chat.place('Ada and Ben'));
}

async function dice({ chat, ada, ben, press, send }: Guide) {
  let game = await chat.run(ada, 'dice');
  await press(ada, game, 'odds');
  await press(ada, game, 'reroll');
  await press(ben, game, 'keep');
  await press(ben, game, 'move-down');
  await send(ada, game, 'no-such-button');
  await send(ada, game, 'dice:1:keep:1');
  game = await press(ada, game, 'pick:*:1', 'pick:*:3');
  await press(ada, game, 'pick:*:2');
  await chat.run(ada, 'games');
  game = await press(ada, game, 'reroll', 'again');
  await press(ada, game, 'odds');
  game = await press(ada, game, 'keep', 'again');
  await press(ada, game, 'odds');
  game = await press(ada, game, 'pick:*:1', 'reroll', 'move-down', 'again');
  await press(ada, game, 'odds');
  await press(ada, game, 'pick:*:1', 'pick:*:2', 'reroll', 'finish');
  game = await chat.run(ben, 'dice');
  await press(ben, game, 'odds');
  await press(ben, game, 'pick:*:1', 'pick:*:2', 'reroll', 'finish');
}

async function challenges({ chat, ada, ben, cleo, press }: Guide) {
  const challenge = (options = {}, channel = chat.channel) =>
    chat.run(ada, 'connect4', options, channel);
  await challenge({ opponent: ada.id });
  await challenge({ opponent: chat.discord.addPerson('Robo', { bot: true }).id });
  await challenge({ opponent: ben.id, computer: 'easy' });
  await challenge({ opponent: ben.id }, chat.place('Fours'));

  const open = await challenge({ first: 'them', rated: false });
  const direct = await challenge({ opponent: cleo.id });
  await challenge({ opponent: cleo.id });
  await chat.run(ada, 'games');
  await chat.run(cleo, 'games', {}, chat.place('general'));
  await press(ada, open, 'accept');
  await press(ben, open, 'cancel');
  await press(ben, direct, 'accept');
  await press(ada, open, 'cancel');
  await press(ben, open, 'accept');
  await press(cleo, direct, 'decline');
  await challenge({ opponent: cleo.id });
  for (let sent = 0; sent < 3; sent++) {
    await press(ben, await chat.run(ben, 'connect4', { opponent: cleo.id }), 'cancel');
  }
  await chat.run(ben, 'connect4', { opponent: cleo.id });
}

async function matches({ chat, ada, ben, cleo, find, send, press, drop, match, settled }: Guide) {
  const early = await match('');
  await press(ada, early, 'describe');
  await press(ada, early, 'resign', 'resign-no');
  await press(ada, early, 'resign', 'resign-yes');
  await press(ada, await settled(early), 'review');

  const won = await match('1212121');
  await press(cleo, won, 'describe');
  const [hers, his] = [await press(ada, won, 'review'), await press(ben, won, 'review')];
  await press(ada, hers, 'share');
  await press(ben, his, 'share');
  let page = hers;
  for (let n = 1; find(page, `page:*:*:${n}`); n++)
    page = await press(ada, page, `page:*:*:${n}`, 'try', 'try:*:*:*:7', 'why');
  await press(ada, hers, 'replay');
  await press(ben, his, 'why:*:*:story', 'line', 'line:*:*:*:1', 'line:*:*:*:*:l');
  await press(ben, await match('444444562333365666122136737777755'), 'review', 'try', 'why');

  const rematch = await press(ben, won, 'rematch');
  await press(ada, won, 'rematch');
  const tied = await drop(await press(ada, rematch, 'accept'), TIE, [ben, ada]);
  await press(ada, tied, 'describe');
  await press(ada, tied, 'review');

  const old = await match('44444');
  await press(cleo, old, 'drop:*:1');
  await press(ada, old, 'drop:*:1');
  await chat.run(ada, 'games');
  await chat.run(ben, 'games');
  const [, id] = find(old, 'describe')?.split(':') ?? [];
  await send(cleo, old, `connect4:${id}:accept`);
  await send(ada, old, `connect4:${id}:hint:5`);
  await send(ada, old, `connect4:${id}:rematch`);
  await send(ada, old, `/connect4:review:${id}:44444`);
  const full = await press(ben, old, 'drop:*:4');
  await press(ada, old, 'drop:*:4');
  const moved = await press(ada, full, 'move-down');
  await press(ada, moved, 'resign', 'resign-yes');
  await press(ada, await settled(moved), 'review');

  const blind = await match('4141414', {}, chat.place('text-only'));
  await press(ben, blind, 'review', 'page:*:*:1');
  // The store has no such game, as after a week.
  await send(ada, blind, '/connect4:review:1:4141414');
  await send(ada, blind, '/connect4:share:1:4141414');
  const expired = await send(ada, blind, '/connect4:review:1:4141414');
  // With all but the last move given, that move has the first page.
  const reasons = [
    '23153-4',
    '16261-2',
    '121212-3',
    '2334472-5',
    '445-5',
    '4533351255-5',
    '4455-1',
    '634541361353-2',
    '4551534-6',
    '755653453546-5',
    '2315346553-4',
    '25435125435-4',
    '47166337446-4',
    '23153465534-4',
  ];
  for (const game of reasons) await send(ada, expired, `/connect4:why:1:${game}:1`);
  const perfect = '44444432655555323332267623526661117777711';
  const stories = ['4455667', '233447255', '4444445623333216215355556676767', perfect];
  for (const game of [...stories, `${perfect.slice(0, 30)}r`])
    await send(ada, expired, `/connect4:why:1:${game}:story`);
  await send(ada, expired, '/connect4:line:1:445-5:1:2');
}

async function computer({ chat, ada, find, send, press, settled }: Guide) {
  const empty = await press(ada, await chat.run(ada, 'connect4'), 'computer');
  await send(ada, empty, find(empty, 'hint')?.replace('hint', 'undo') ?? '');
  let board = await settled(await press(ada, empty, 'hint'));
  board = await press(ada, board, 'drop:*:4', 'undo');
  await press(ada, board, 'resign', 'resign-yes');

  for (const isAssisted of [true, false]) {
    board = await settled(await chat.run(ada, 'connect4', { computer: 'perfect', first: 'them' }));
    if (isAssisted) board = await settled(await press(ada, board, 'hint'));
    board = await settled(await press(ada, board, 'drop:*:4'));
    await press(ada, board, 'resign', 'resign-yes');
  }
}

async function fairMatches({ chat, ada, ben, cleo, pass, press, match, settled }: Guide) {
  for (const options of [
    { games: 3 },
    { clock: '?' },
    { clock: '1+0', pace: 'live' },
    { private: true },
  ] as Record<string, string | number | boolean>[])
    await chat.run(ada, 'connect4', options);
  for (const options of [{ games: 2 }, { opening: 'balanced', first: 'them' }] as Record<
    string,
    string | number
  >[])
    await press(ada, await chat.run(ada, 'connect4', { clock: '5+0', ...options }), 'cancel');
  await match('1212121', { games: 2, opening: 'empty' });
  await pass(3000);
  await press(ada, chat.publicMessages().at(-1) as ChatMessage, 'resign', 'resign-yes');
  await press(ada, await match('', { games: 4 }), 'resign', 'resign-yes');
  const open = await chat.run(cleo, 'connect4');
  await pass(8 * MINUTE);
  await press(cleo, await settled(open), 'keep');
  await press(ben, await chat.run(ben, 'connect4', { pace: 'daily' }), 'resign', 'resign-yes');
}

async function insights({ chat, ada, ben, find, press, settled }: Guide) {
  const stats = await chat.run(ben, 'stats');
  await settled(await press(ada, stats, 'insights'));
  let view = await press(ben, await settled(await press(ben, stats, 'insights')), 'practise');
  view = await press(ben, view, 'answer', 'next');
  // Tries the columns in turn, until one is right.
  while (!find(view, 'next')) view = await press(ben, view, 'drop');
  await press(ben, view, 'show');
  await settled(await press(ada, await chat.run(ada, 'stats'), 'insights'));
}

async function clocks({ chat, ada, ben, cleo, pass, press, match, settled }: Guide) {
  const [late, unstarted] = [await match('4444'), await match('4')];
  await match('', { pace: 'daily' }, chat.place('Ada and Ben'));
  await chat.run(cleo, 'connect4');
  await press(ada, await chat.run(ada, 'dice'), 'keep');
  await chat.run(ben, 'dice');
  await pass(TURN * 0.6);
  await pass(TURN * 0.4);
  await press(ben, await settled(late), 'review');
  await press(ben, await settled(unstarted), 'review');
  await pass(DAY);
}

const crowdOf = (chat: Guide['chat']) =>
  chat.discord.people.filter(({ name }) => name.startsWith('Guest'));

/** More people than a page of standings holds. */
async function crowd({ chat, press }: Guide) {
  const people = chat.discord.addPeople(CROWD, 'Guest');
  for (const person of people)
    await press(person, await chat.run(person, 'dice'), 'keep', 'finish');
  const last = people.at(-1) as Person;
  for (const person of people) await chat.run(person, 'tally');
  await press(last, await chat.run(last, 'leaderboard', { game: 'dice' }), 'dice:2');
}

async function table({ chat, ada, ben, cleo, pass, press }: Guide) {
  const open = (channel = chat.channel) => chat.run(ada, 'dice', { friends: true }, channel);
  await open(chat.place('Fours'));
  await press(ada, await open(), 'leave');
  const lobby = await open();
  await press(ada, lobby, 'start');
  await press(ben, lobby, 'join', 'start');
  const last = chat.discord.addPerson('Late');
  for (const person of crowdOf(chat).slice(0, 6)) await press(person, lobby, 'join');
  await press(last, lobby, 'join');
  const first = await press(ada, lobby, 'start', 'pick:*:1');
  await press(cleo, lobby, 'join');
  await press(cleo, first, 'keep');
  await press(ben, first, 'keep');
  await chat.run(ada, 'games');
  for (let round = 1; round <= 5; round++) await pass(MINUTE + 1000);
}

async function puzzles({ chat, ada, ben, pass, press }: Guide) {
  const solved = await solveByTrial(chat, ada, await chat.run(ada, 'puzzle'));
  await press(ada, solved, 'share');
  await press(ada, solved, 'share');
  await solveByTrial(chat, ada, await press(ada, solved, 'another'));
  await solveByTrial(chat, ada, await chat.run(ada, 'puzzle', { number: 1 }));
  for (const theme of THEMES) await chat.run(ada, 'puzzle', { theme });
  await chat.run(ada, 'puzzle', { number: 99_999 });
  await chat.run(ada, 'puzzle', { number: 1, theme: 'fork' });

  const hisDm = chat.discord.channels.find(({ members }) => members?.join() === ben.id)?.id ?? '';
  const his = await solveByTrial(chat, ben, await chat.run(ben, 'puzzle'));
  await press(ben, his, 'remind');
  await press(ada, await chat.run(ada, 'puzzle'), 'remind');
  chat.discord.changeChannel(hisDm, { forbidsPosts: true });
  const now = Date.now() + chat.discord.skippedMs;
  await pass(2 * DAY - (now % DAY) - 60 * MINUTE);
  await press(ben, his, 'remind');
  await chat.run(ben, 'puzzle');
  for (const dm of chat.discord.messages(chat.place('Fours').id, ada.id).slice(-1))
    await press(ada, dm, 'stop');
  chat.discord.changeChannel(hisDm, { forbidsPosts: false });
}

async function dailyDice({ chat, ada, pass, press }: Guide) {
  const open = (channel = chat.channel) => chat.run(ada, 'dice', { daily: true }, channel);
  await chat.run(ada, 'dice', { daily: true, friends: true });
  await press(ada, await open(), 'keep');
  await open(chat.place('general'));
  await chat.run(ada, 'games');
  await pass(11 * MINUTE);
  await open();
}

async function analyses({ chat, ada, cleo, press, match }: Guide) {
  const analyse = (moves: string, by = cleo) => chat.run(by, 'analyse', { moves });
  await press(cleo, await chat.run(cleo, 'analyse'), 'drop:4', 'back');
  await press(cleo, await analyse('1212121'), 'back', 'next');
  await press(cleo, await analyse(TIE), 'back');
  for (const bad of ['4 4', '… 4 5 3', ',4', 'd1 d1', '8', '1111111', '12121212'])
    await analyse(bad);
  await analyse(movesOf(await chat.run(cleo, 'puzzle')) ?? '');
  const rated = await match('4453');
  await analyse('4453', ada);
  await press(ada, rated, 'resign', 'resign-yes');
}

async function settings({ chat, ada, ben, cleo, match, settled }: Guide) {
  await chat.run(ben, 'settings');
  const [open, hidden] = [chat.channel.id, chat.place('backstage').id];
  for (const options of [
    { announce: true },
    { puzzle_channel: hidden },
    { puzzle_channel: open, announce: false },
    { puzzle_channel: open, tournaments: 'anyone', language: 'en', seconds: 45 },
  ]) {
    await settled(await chat.run(ada, 'settings', options as never));
  }
  const roleId = (name: string) => chat.discord.roles.named(name).id;
  for (const options of [
    { timezone: 'UTC 3' },
    { timezone: '?' },
    { host_role: roleId('@everyone') },
    { host_role: roleId('Hosts'), remove_role: 'host_role' },
    { event_role: roleId('Moderators') },
    { event_role: roleId('Hosts'), host_role: roleId('Hosts') },
    { event_role: roleId('Game night'), challenge_role: roleId('Challengers') },
    { host_role: roleId('Hosts'), champion_role: roleId('Veterans') },
  ]) {
    await chat.run(ada, 'settings', options as never);
  }
  const anyMessage = await chat.run(ben, 'help');
  for (const purpose of ['event', 'challenge', 'challenge'])
    await chat.answerTo(chat.clickId(ben, anyMessage, `/settings:role:${purpose}`));
  const { roles } = chat.discord;
  const guildId = chat.channel.guildId ?? '';
  for (const details of [{ position: 99 }, { managed: true }])
    await chat.run(ada, 'settings', {
      event_role: roles.add(guildId, { name: 'x', ...details }).id,
    });
  roles.letBotManage(guildId, false);
  roles.delete(roleId('Hosts'));
  await chat.run(ada, 'settings');
  roles.letBotManage(guildId);
  for (const purpose of ['champion', 'challenge', 'host'])
    await chat.run(ada, 'settings', { remove_role: `${purpose}_role` });
  await chat.run(ada, 'settings', { announce: false, tournaments: 'managers', language: 'auto' });
  await chat.run(cleo, 'preferences');
  await chat.run(cleo, 'preferences', { challenges: false, reminders: false });
  await chat.run(ada, 'connect4', { opponent: cleo.id });
  await match('1212121', { pace: 'blitz' });
}

async function tournaments({ chat, ada, ben, cleo, pass, find, send, press, settled }: Guide) {
  const open = (options: Record<string, string | number>, channel = chat.channel, by = ada) =>
    chat.run(by, 'tournament', { format: 'knockout', ...options }, channel);
  await open({}, chat.channel, ben);
  await open({ length: 10 });
  await open({ format: 'arena', pace: 'daily' });
  for (const name of ['backstage', 'back-room', 'arcade']) await open({}, chat.place(name));
  await press(ada, await press(ben, await open({ start: 10 }), 'join'), 'cancel', 'cancel-yes');

  for (const format of ['knockout', 'arena']) {
    const lobby = await open(format === 'arena' ? { format, length: 5 } : {});
    await open({});
    await press(ada, lobby, 'start');
    await press(cleo, lobby, 'leave');
    await press(ben, lobby, 'start');
    const entrants = [ada, ben, ...crowdOf(chat).slice(0, format === 'arena' ? CROWD : 2)];
    for (const person of entrants) await press(person, lobby, 'join');
    const standings = await settled(await press(ada, lobby, 'start'));
    await press(cleo, lobby, 'join');
    await press(ben, lobby, 'leave');
    await press(ada, await press(ada, lobby, 'players'), 'ask-cancel');
    const askRemove = find(lobby, 'join')?.replace('join', `ask-remove:0:${ben.id}`) ?? '';
    await press(ada, await send(ada, await press(ada, lobby, 'players'), askRemove), 'remove');
    await press(ben, lobby, 'join');
    if (find(standings, 'pause')) await press(ada, standings, 'pause');
    else await press(ada, standings, 'ask-withdraw', 'withdraw');
    await press(cleo, standings, format === 'arena' ? 'players' : 'ask-withdraw');
    await press(cleo, lobby, 'players');
    while (find(chat.latest(lobby), 'move-down')) await pass(4 * MINUTE);
  }
}

async function gameNight({ chat, ada, ben, cleo, pass, find, press, drop, settled }: Guide) {
  const open = (options: Record<string, string | number>) => chat.run(ada, 'tournament', options);
  const rule = (decision: string, player: Person, reason = '📶') =>
    chat.run(ada, 'ruling', { decision, player: player.id, reason });
  await open({ format: 'arena', games: 2 });
  await open({ format: 'arena', days: 2 });
  await open({ format: 'league', length: 10 });
  await rule('void', ben);

  const unattended = await open({ format: 'knockout', start: 11 });
  for (const person of [ben, ben, cleo]) await press(person, unattended, 'join');
  const later = await open({ format: 'league', start: 12 });
  await press(ben, later, 'join');
  for (const minutes of [1, 1, 9, 2]) await pass(minutes * MINUTE + 5000);

  const night = await open({ format: 'knockout', name: 'Fours 2027', start: 15 });
  for (const person of [ada, ben, cleo]) await press(person, night, 'join');
  await pass(5 * MINUTE);
  const call = await settled(night);
  await press(ada, night, 'start');
  for (const person of [ada, ben, cleo]) await press(person, call, 'check-in');
  const standings = await settled(await press(ada, night, 'start'));
  await pass(2000);
  for (const person of [ada, ben, cleo]) await press(person, standings, 'mine');
  await rule('void', ben, '.');
  await rule('void', ada);
  await pass(4 * MINUTE);
  await rule('void', ada);
  await press(ben, standings, 'games');
  while (find(chat.latest(night), 'move-down')) await pass(4 * MINUTE);

  const league = await open({ format: 'league', days: 1 });
  for (const person of [ben, cleo]) await press(person, league, 'join');
  const table = await settled(await press(ada, league, 'start'));
  await press(ben, table, 'games');
  for (const decision of ['replay', 'award']) {
    const list = await press(ben, table, 'mine');
    for (const person of [ben, ben, cleo]) await press(person, table, 'mine', 'play');
    await press(ben, list, 'play');
    await pass(2000);
    await settled(league);
    const board = chat.discord.messages(league.id, ada.id).findLast((each) => find(each, 'drop'));
    if (board) await drop(board, '12', board.pinged[0] === ben.id ? [ben, cleo] : [cleo, ben]);
    await press(ada, table, 'games');
    const question = await rule('void', cleo);
    for (const answer of ['no', 'yes']) await press(ada, question, answer);
    await press(ada, await rule(decision, ben), 'yes');
    await settled(league);
  }
  await press(ada, table, 'games');
}

async function seasons({ chat, ada, ben, cleo, pass, find, press, drop, settled }: Guide) {
  const plain = { format: 'knockout', games: 1, opening: 'empty' };
  const cup = await chat.run(ada, 'tournament', plain);
  for (const person of [ben, cleo]) await press(person, cup, 'join');
  await settled(await press(ada, cup, 'start'));
  const [board] = chat.discord.messages(cup.id, ada.id).filter((each) => find(each, 'drop'));
  const isBenRed = board?.pinged[0] === ben.id;
  await drop(board as ChatMessage, '1212121', isBenRed ? [ben, cleo] : [cleo, ben]);
  await press(ada, await settled(cup), 'download');
  await chat.run(ada, 'leaderboard', { game: 'season' }, chat.place('Ada and Ben'));
  await press(ben, await chat.run(ben, 'leaderboard'), 'download');
  await chat.run(ada, 'settings', { puzzle_channel: chat.channel.id });
  await pass(32 * DAY);
  const post = chat.publicMessages().findLast((message) => find(message, 'open-hall'));
  await press(ada, post as ChatMessage, 'open-hall', 'download');
  await chat.run(ada, 'settings', { announce: false });
}

async function erasing({ chat, ada, ben, find, press, drop }: Guide) {
  await chat.run(ben, 'reset', { what: 'tally' });
  await press(ada, await chat.run(ada, 'reset', { what: 'tally' }), 'cancel');
  for (const what of ['tally', 'records', 'settings']) {
    const question = await chat.run(ada, 'reset', { what, player: ben.id });
    if (find(question, 'one')) await press(ada, question, 'one');
    await press(ada, await chat.run(ada, 'reset', { what }), what);
  }
  // Someone new, because forgetting repaints all of a person's games, which is slow for many.
  const dot = chat.discord.addPerson('Dot');
  const challenge = await chat.run(ada, 'connect4', { opponent: dot.id });
  const board = await drop(await press(dot, challenge, 'accept'), '44', [ada, dot]);
  await press(dot, await chat.run(dot, 'forget-me'), 'cancel');
  await press(dot, await chat.run(dot, 'forget-me'), 'delete');
  await vi.waitUntil(() => find(chat.latest(board), 'rematch'), { timeout: 20_000 });
  await press(ada, chat.latest(board), 'rematch');
}
