// The least bot that offers discord-gamecord's Connect Four, with discord.js's defaults.
import { ApplicationCommandOptionType, Client, Events, GatewayIntentBits } from 'discord.js';
import gamecord from 'discord-gamecord';

const DAY_MS = 86_400_000;

const { DISCORD_TOKEN: token, DISCORD_API_URL: api } = process.env;
if (!api) throw new Error('DISCORD_API_URL is not set. Run this through `npm run bench`.');

// The game edits its board through the channel cache, which this intent fills.
const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api } });

client.on(Events.InteractionCreate, (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  const opponent = interaction.options.getUser('opponent');
  const options = { message: interaction, isSlashGame: true, opponent, timeoutTime: DAY_MS };
  void new gamecord.Connect4(options).startGame();
});

const opponent = { type: ApplicationCommandOptionType.User, name: 'opponent', description: 'Who' };
const ready = new Promise((resolve) => client.once(Events.ClientReady, resolve));
await client.login(token);
await ready;
await client.application.commands.set([
  { name: 'connect4', description: 'Play Connect Four', options: [opponent] },
]);
console.log(`Ready: ${gamecord.version}`);
