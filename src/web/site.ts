import { createReadStream, readdirSync, statSync } from 'node:fs';
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { type Duplex, pipeline } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { packagePath } from '../base/package-path.ts';
import { ENGLISH, languages, readCatalogue } from '../ui/catalogues.ts';
import { languageOf } from '../ui/translator.ts';
import { SIGN_IN_PATH } from './activity/protocol.ts';
import type { SignIn } from './activity/sign-in.ts';
import type { Live } from './live/live.ts';
import { Sockets } from './live/sockets.ts';

/** Each path, and the script that draws it. */
const PAGES: Readonly<Record<string, string>> = {
  '/': 'play',
  '/play': 'play',
  '/analyse': 'analyse',
};
const TYPES: Readonly<Record<string, string>> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.wasm': 'application/wasm',
};
/** The sentences that a page can show. */
const PAGE_WORDS =
  /^(page|analyse|choice|person|button|match|connect4|challenge|tournament)\.(?!help|brief)/;
/** The analysis also draws lessons. A playing page need not wait for those sentences. */
const LESSON_WORDS = /^review\.(why|story|line|lesson|\w+To(Draw|Loss)|soonerLoss|longestLoss)\b/;

interface Words {
  readonly plain: string;
  readonly zipped: Buffer;
}

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; " +
    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
};

export function siteAt(
  publicUrl: string,
  live: Live,
  applicationId: string,
  signIn?: SignIn,
): Site {
  return new Site(publicUrl, new Sockets(live), applicationId, signIn);
}

/** The board page's files and sockets. Every address in it is relative, so it works under any path. */
export class Site {
  private readonly files = readdirSync(packagePath('dist', 'web'));
  private readonly words = new Map<string, Words>();
  /** The path of PUBLIC_URL, which a proxy may or may not have taken off. */
  private readonly prefix: string;

  /** `signIn` is set where the page also opens as an Activity. */
  constructor(
    publicUrl: string,
    private readonly sockets: Pick<Sockets, 'upgrade' | 'close'>,
    private readonly applicationId: string,
    private readonly signIn?: SignIn,
  ) {
    this.prefix = new URL(publicUrl).pathname.replace(/\/$/, '');
  }

  /** Returns false if the request is for something else. */
  serve(request: IncomingMessage, response: ServerResponse): boolean {
    const { path, query } = this.addressOf(request);
    const send = (status: number, headers: OutgoingHttpHeaders, body?: string | Buffer): true => {
      response.writeHead(status, { ...HEADERS, 'cache-control': 'no-cache', ...headers }).end(body);
      return true;
    };
    if (this.signIn && request.method === 'POST' && path === `/${SIGN_IN_PATH}`) {
      // Closing spares reading the rest of a body that was refused.
      const headers = {
        'content-type': 'application/json',
        'cache-control': 'no-store',
        connection: 'close',
      };
      void this.signIn
        .answer(request)
        .then(([status, answer]) => send(status, headers, JSON.stringify(answer)));
      return true;
    }
    if (request.method !== 'GET' && request.method !== 'HEAD') return false;
    if (path === '')
      return send(308, {
        location: `${this.prefix}/${query.size > 0 ? `?${query.toString()}` : ''}`,
      });
    const script = Object.hasOwn(PAGES, path) && PAGES[path];
    if (script) return send(200, { 'content-type': 'text/html; charset=utf-8' }, this.html(script));
    const takesZipped = /\bgzip\b/.test(request.headers['accept-encoding'] ?? '');
    if (path === '/words' || path === '/analysis-words') {
      const { plain, zipped } = this.wordsFor(query.get('for') ?? '', path !== '/words');
      const headers = { 'content-type': 'application/json', vary: 'accept-encoding' };
      return takesZipped
        ? send(200, { ...headers, 'content-encoding': 'gzip' }, zipped)
        : send(200, headers, plain);
    }

    const name = this.files.find((file) => path === `/assets/${file}`);
    if (!name) return false;
    const isZipped = takesZipped && this.files.includes(`${name}.gz`);
    const file = packagePath('dist', 'web', isZipped ? `${name}.gz` : name);
    response.writeHead(200, {
      ...HEADERS,
      'content-type': TYPES[extname(name)] ?? 'application/octet-stream',
      'content-length': statSync(file).size,
      'cache-control': 'public, max-age=31536000, immutable',
      vary: 'accept-encoding',
      ...(isZipped && { 'content-encoding': 'gzip' }),
    });
    pipeline(createReadStream(file), response, () => {});
    return true;
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    if (this.addressOf(request).path === '/live') this.sockets.upgrade(request, stream, head);
    else stream.destroy();
  }

  close(): Promise<void> {
    return this.sockets.close();
  }

  private addressOf({ url = '/' }: IncomingMessage): { path: string; query: URLSearchParams } {
    const [whole = '', query] = url.split('?');
    // A path of the site's own wins, in case the prefix is /play.
    const hasPrefix = `${whole}/`.startsWith(`${this.prefix}/`) && !Object.hasOwn(PAGES, whole);
    return {
      path: hasPrefix ? whole.slice(this.prefix.length) : whole,
      query: new URLSearchParams(query),
    };
  }

  private html(script: string): string {
    const asset = (name: string, type: string): string =>
      `assets/${this.files.find((file) => file.startsWith(`${name}-`) && file.endsWith(type))}`;
    return `<!doctype html>
<html data-application="${this.applicationId}" data-activity="${this.signIn ? 'on' : 'off'}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark"><meta name="robots" content="noindex">
<title>Fours</title><link rel="icon" href="${ICON}">
<link rel="stylesheet" href="${asset('style', '.css')}">
<script type="module" src="${asset(script, '.js')}"></script>
</head><body></body></html>`;
  }

  /** For the first of these locales, in order of preference, that has a catalogue. */
  private wordsFor(locales: string, hasLessons: boolean): Words {
    const language = locales.split(',', 10).map(nearestLanguage).find(Boolean) ?? ENGLISH;
    const known = this.words.get(`${language}:${hasLessons}`);
    if (known) return known;
    const all = Object.entries({ ...readCatalogue(ENGLISH), ...readCatalogue(language) });
    const plain = JSON.stringify({
      language,
      messages: Object.fromEntries(
        all.filter(([key]) => PAGE_WORDS.test(key) || (hasLessons && LESSON_WORDS.test(key))),
      ),
    });
    const words = { plain, zipped: gzipSync(plain) };
    this.words.set(`${language}:${hasLessons}`, words);
    return words;
  }
}

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'%3E%3Crect width='8' height='8' rx='2' fill='%231857cc'/%3E%3Ccircle cx='4' cy='4' r='2.6' fill='%23ff4b42'/%3E%3C/svg%3E";

/** A browser says `de-AT` or `pt`, where Discord says `de` and `pt-BR`. */
function nearestLanguage(locale: string): string | undefined {
  if (languageOf(locale) !== ENGLISH) return languageOf(locale);
  if (/^zh-(Hant|HK|MO)/.test(locale)) return 'zh-TW';
  const [base] = locale.split('-');
  return languages.find((language) => language.split('-')[0] === base);
}
