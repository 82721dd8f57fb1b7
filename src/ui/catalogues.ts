import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { packagePath } from '../base/package-path.ts';
import type { MessageKey } from './text.ts';

export type Catalogue = Readonly<Partial<Record<MessageKey, string>>>;

export const ENGLISH = 'en';

/** Each is a file in locales/, named for one of Discord's locales. */
export const languages = readdirSync(packagePath('locales'))
  .filter((file) => file.endsWith('.json'))
  .map((file) => basename(file, '.json'));

export function readCatalogue(language: string): Catalogue {
  return JSON.parse(readFileSync(packagePath('locales', `${language}.json`), 'utf8')) as Catalogue;
}

/** What its own speakers call it. */
export function nameOfLanguage(language: string): string {
  return new Intl.DisplayNames(language, { type: 'language' }).of(language) ?? language;
}
