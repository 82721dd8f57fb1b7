import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { packagePath } from '../base/package-path.ts';
import { dataFolder } from './open-store.ts';
import type { Settings } from './settings.ts';

interface Host {
  readonly name: string;
  /** A variable that the host sets. */
  readonly sign: string;
  /** How to get a local disk that lasts, where the host has one. */
  readonly remedy?: string;
}

const ADD_VOLUME = 'attach a volume and set DATA_DIR to its mount path';

const HOSTS: readonly Host[] = [
  { name: 'Heroku', sign: 'DYNO' },
  { name: 'Cloud Run', sign: 'K_SERVICE' },
  { name: 'Render', sign: 'RENDER', remedy: 'add a disk and set DATA_DIR to its mount path' },
  { name: 'Railway', sign: 'RAILWAY_DEPLOYMENT_ID', remedy: ADD_VOLUME },
  { name: 'Fly.io', sign: 'FLY_APP_NAME', remedy: ADD_VOLUME },
  { name: 'Koyeb', sign: 'KOYEB_APP_NAME', remedy: ADD_VOLUME },
  // Last, because the others may run our image.
  { name: 'Docker', sign: 'FOURS_IMAGE', remedy: 'mount a volume, as in -v fours-data:/app/data' },
];

/** The cause and its remedy, if the embedded store is on a disk that the host throws away. */
export function explainWipedDisk(settings: Settings): string | undefined {
  const host = HOSTS.find(({ sign }) => process.env[sign]);
  if (!host || settings.REDIS_URL) return undefined;
  const folder = dataFolder(settings, 'bot');
  // A volume is a file system apart from the one that each deploy brings the code on.
  if (host.remedy && deviceOf(folder) !== deviceOf(packagePath())) return undefined;
  const orVolume = host.remedy ? `, or ${host.remedy}` : '';
  return (
    `Every game and rating will be lost: they are in ${folder}, which ${host.name} throws away ` +
    `when it replaces this container. Set REDIS_URL to a Redis that saves its data${orVolume}.`
  );
}

/** The folder may not be made yet. */
function deviceOf(path: string): number {
  return existsSync(path) || path === dirname(path) ? statSync(path).dev : deviceOf(dirname(path));
}
