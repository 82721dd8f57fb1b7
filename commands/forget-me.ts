import { command } from '../src/discord/command.ts';
import { askToForget, onForgetClick } from '../src/features/privacy/forget-me.ts';

export const forgetMeCommand = command({
  name: 'forget-me',
  description: 'command.forget-me',
  isPrivate: true,
  run: askToForget,
  onClick: onForgetClick,
});
