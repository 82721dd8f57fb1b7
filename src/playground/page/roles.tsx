import type { JSX } from 'preact';
import { Permission } from '../discord/permission-flags.ts';
import { useChat } from './chat-context.ts';

/** Who holds each of the open server's roles, highest first. A tick gives the viewer one. */
export function Roles(): JSX.Element | null {
  const { roles, channel, viewer, everyone, act } = useChat();
  const here = roles
    .filter(({ id, guildId }) => guildId === channel.guildId && id !== guildId)
    .sort((a, b) => b.position - a.position);
  if (!channel.hasBot || here.length === 0) return null;
  const namesOf = (ids: readonly string[]): string =>
    everyone.flatMap(({ id, name }) => (ids.includes(id) ? name : [])).join(', ');

  return (
    <details class="roles">
      <summary>{viewer.name}’s roles</summary>
      {here.map(({ id, guildId, name, holders, managed, permissions }) => (
        <label key={id}>
          <input
            type="checkbox"
            checked={
              managed
                ? (BigInt(permissions) & Permission.manageRoles) !== 0n
                : holders.includes(viewer.id)
            }
            onChange={({ currentTarget: { checked: on } }) =>
              void act(
                managed
                  ? { type: 'let-bot-manage', server: guildId, on }
                  : { type: 'hold-role', role: id, on },
              )
            }
          />
          <b>{managed ? `${name} has Manage Roles` : name}</b> {namesOf(holders)}
        </label>
      ))}
    </details>
  );
}
