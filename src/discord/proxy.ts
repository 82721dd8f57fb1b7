import https, { type RequestOptions } from 'node:https';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, type Dispatcher, Pool, ProxyAgent, setGlobalDispatcher } from 'undici';
import { messageOf } from '../base/message-of.ts';

/** It does not quote the address, which may hold a password. */
const BAD_PROXY =
  'HTTPS_PROXY must look like http://host:port or http://user:password@host:port. ' +
  'To go without a proxy, set NO_PROXY=*';

const TUNNEL_TIMEOUT_MS = 8000;

const directRequest = https.request;

/**
 * Sends this process's secure requests and WebSockets through `HTTPS_PROXY`, but for the hosts in
 * `NO_PROXY`. Plain HTTP, such as the playground's, always goes directly.
 */
export function useProxy(values: Readonly<Record<string, string | undefined>>): void {
  const address = values.https_proxy || values.HTTPS_PROXY;
  if (!address) return;
  // The library reads only the environment, and these may come from `.env`.
  process.env.https_proxy = address.includes('://') ? address : `http://${address}`;
  process.env.no_proxy = values.no_proxy || values.NO_PROXY || '';

  const factory = (origin: string | URL, options: object): Pool | ProxyAgent => {
    const proxy = proxyFor(String(origin));
    return proxy ? new ProxyAgent({ uri: proxy, clientFactory }) : new Pool(origin, options);
  };
  setGlobalDispatcher(new Agent({ factory }));

  // discord.js takes no agent for its gateway, whose `ws` passes over Node's global one.
  https.request = ((options: RequestOptions, ...rest: []) => {
    const proxy = options.headers && 'Upgrade' in options.headers && proxyFor(originOf(options));
    const agent = proxy && new HttpsProxyAgent(proxy);
    return directRequest(agent ? { ...options, agent } : options, ...rest);
  }) as typeof https.request;
}

/**
 * Asks the proxy for tunnels, and fails in plain errors that name it. On its own errors undici
 * would call a proxy that hangs up again without end, and report a refusal as an abort.
 */
function clientFactory(proxy: URL, options: object): Dispatcher {
  const pool = new Pool(proxy, { ...options, headersTimeout: TUNNEL_TIMEOUT_MS });
  const ask = pool.connect.bind(pool);
  pool.connect = async (to: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> => {
    const tunnel = await ask(to).catch((error: NodeJS.ErrnoException) => {
      throw new Error(`the proxy in HTTPS_PROXY failed with ${error.code ?? messageOf(error)}`);
    });
    if (tunnel.statusCode === 200) return tunnel;
    tunnel.socket.on('error', () => {}).destroy();
    throw new Error(`the proxy in HTTPS_PROXY answered ${tunnel.statusCode}`);
  };
  return pool;
}

function originOf({ host, port }: RequestOptions): string {
  return `https://${host}:${port}`;
}

function proxyFor(origin: string): string | undefined {
  const proxy = origin.startsWith('https:') && getProxyForUrl(origin);
  if (!proxy) return undefined;
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) throw new Error(BAD_PROXY);
  return proxy;
}
