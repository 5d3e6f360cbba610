// Finds an agent's card. Only what Sidehand uses is required of it, because cards in the wild leave much out.
import { z } from 'zod';
import { oneLine } from '@/lib/text';
import { t } from '@/lib/words';
import { siteOf } from '@/permissions/sites';
import { readCapped } from '@/platform/capped-body';
import { connectionFetch, RedirectRefused } from '@/platform/connections/fetch';
import { AgentCard } from '@/schema/connections/a2a';
import { ToolError } from '@/schema/tool-error';

const MOST_CARD_BYTES = 2 ** 20;
const PATIENCE_MS = 15_000;
const CARD_PATHS = ['.well-known/agent-card.json', '.well-known/agent.json'];

const text = z.string().catch('');
const HeaderName = z.string().regex(/^[\w-]+$/);
const inHeader = z.string().regex(/^header$/i);

const KeyHeader = z.union([
  z.object({ type: z.literal('apiKey'), in: inHeader, name: HeaderName }).transform(({ name }) => name),
  z
    .object({ apiKeySecurityScheme: z.object({ location: inHeader, name: HeaderName }) })
    .transform(({ apiKeySecurityScheme }) => apiKeySecurityScheme.name),
]);

const Published = z
  .object({
    name: z.string(),
    description: text,
    skills: z.array(z.object({ id: text, name: text })).catch([]),
    securitySchemes: z.record(z.string(), KeyHeader.optional().catch(undefined)).catch({}),
    supportedInterfaces: z
      .array(z.object({ url: text, protocolBinding: text, protocolVersion: text, tenant: text }))
      .catch([]),
    // How a card of version 0.3 says the same.
    url: text,
    preferredTransport: text,
    protocolVersion: text,
    additionalInterfaces: z.array(z.object({ url: text, transport: text })).catch([]),
  })
  .refine(({ url, supportedInterfaces }) => url || supportedInterfaces.length > 0);
type Published = z.infer<typeof Published>;

const Endpoint = AgentCard.pick({ url: true, binding: true, version: true, tenant: true });

/** The newest version that both sides speak, and within that the card's own first choice. */
function endpointOf(card: Published, cardUrl: string): z.infer<typeof Endpoint> | undefined {
  const older = [{ url: card.url, transport: card.preferredTransport || 'JSONRPC' }, ...card.additionalInterfaces].map(
    ({ url, transport }) => ({
      url,
      protocolBinding: transport,
      protocolVersion: card.protocolVersion || '0.3',
      tenant: '',
    }),
  );
  const usable = [...card.supportedInterfaces, ...older].flatMap(
    ({ url, protocolBinding, protocolVersion, tenant }) => {
      const endpoint = {
        url: url && URL.canParse(url, cardUrl) && new URL(url, cardUrl).href,
        binding: protocolBinding.toUpperCase(),
        version: { 0: '0.3', 1: '1.0' }[Number.parseInt(protocolVersion || '1', 10)],
        tenant: tenant || undefined,
      };
      return Endpoint.safeParse(endpoint).data ?? [];
    },
  );
  return usable.find(({ version }) => version === '1.0') ?? usable[0];
}

const brief = (words: string, length: number): string => oneLine(words).slice(0, length);

function kept(card: Published, cardUrl: string): AgentCard {
  const endpoint = endpointOf(card, cardUrl);
  if (!endpoint)
    throw new Error(t('This agent offers no connection that Sidehand speaks: A2A 1.0 or 0.3, by JSON-RPC or REST.'));
  return {
    ...endpoint,
    cardUrl,
    title: brief(card.name, 100) || new URL(cardUrl).host,
    description: brief(card.description, 1000),
    skills: card.skills.map(({ id, name }) => brief(name || id, 100)).filter(Boolean),
    tokenHeader: Object.values(card.securitySchemes).find((header) => header && !/^authorization$/i.test(header)),
  };
}

/** People give the card's own address, the agent's, or the one that takes its tasks. */
export function placesOfCard(address: string): string[] {
  const { origin, pathname, search } = new URL(address);
  const itself = origin + pathname + search;
  if (pathname.endsWith('.json')) return [itself];
  const under = (base: string): string[] => CARD_PATHS.map((path) => `${base}/${path}`);
  return [...new Set([...under(origin + pathname.replace(/\/+$/, '')), itself, ...under(origin)])];
}

async function cardIn(response: Response): Promise<Published | undefined> {
  try {
    return Published.parse(JSON.parse(await (await readCapped(response, MOST_CARD_BYTES)).text()));
  } catch (error) {
    if (error instanceof ToolError && error.failure.code === 'too_large')
      throw new Error(t('That is larger than the 1 MB that an agent’s card may have. Check the address.'));
    return undefined;
  }
}

/** Throws words for the user. */
export async function findCard(address: string, token: string): Promise<AgentCard> {
  const { host } = new URL(address);
  const request = connectionFetch([siteOf(address) ?? '']);
  const init = {
    headers: { accept: 'application/json', 'A2A-Version': '1.0', ...(token && { authorization: `Bearer ${token}` }) },
    signal: AbortSignal.timeout(PATIENCE_MS),
  };
  let problem: string | undefined;
  for (const cardUrl of placesOfCard(address)) {
    const response = await request(cardUrl, init).catch((error: unknown) => {
      if (!(error instanceof RedirectRefused))
        throw new Error(t('{host} did not answer. Check the address, and that the agent is running.', { host }));
      problem ??= t('{host} redirects to another address. Open it in a tab, and give the one that it ends at.', {
        host,
      });
    });
    if (!response) continue;
    const card = response.ok && (await cardIn(response));
    if (card) return kept(card, cardUrl);
    if (response.status === 401 || response.status === 403)
      problem ??= token
        ? t('{host} refused the token. Check it, and try again.', { host })
        : t('{host} asks for a token. Paste one, and try again.', { host });
    if (response.status >= 500)
      problem ??= t('{host} answered with error {status}. Try again later.', { host, status: response.status });
  }
  throw new Error(
    problem ??
      t('No A2A agent was found at {host}. Give the address of its card, which usually ends in agent-card.json.', {
        host,
      }),
  );
}
