// OAuth 2.1 as MCP has it. The SDK does discovery, registration, PKCE and the check of the issuer.
import {
  type AuthProvider,
  auth,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  OAuthError,
  type OAuthTokens,
  RegistrationRejectedError,
  refreshAuthorization,
} from '@modelcontextprotocol/client';
import { isPrivateNetwork } from '@/lib/private-network';
import { t } from '@/lib/words';
import { siteLabel, siteOf } from '@/permissions/sites';
import { connectionFetch } from '@/platform/connections/fetch';
import type { Challenge, McpSecret, McpServer, OAuthGrant } from '@/schema/connections/mcp';
import { SignInNeeded } from './faults';
import { WAIT_SECONDS } from './session';

/** One server's address and secrets. */
export interface Account {
  url: string;
  secret(name: McpSecret): Promise<string>;
  save(name: McpSecret, value: string): Promise<void>;
  grant(): Promise<OAuthGrant | undefined>;
  isBlocked(site: string): Promise<boolean>;
}

/** `browser.identity`, as far as it is used. */
export interface Identity {
  getRedirectURL(): string;
  launchWebAuthFlow(details: { url: string; interactive: boolean }): Promise<string | undefined>;
}

/** The server names these addresses, not the user, so a public one may not point us into a private network. */
async function checkedSite({ url, isBlocked }: Account, address: string): Promise<string> {
  const site = siteOf(address);
  if (site && (isPrivateNetwork(url) || !isPrivateNetwork(site)) && !(await isBlocked(site))) return site;
  throw new Error(
    t('Its sign-in goes through {site}, which is blocked or on a private network.', { site: siteLabel(address) }),
  );
}

const signInFetch =
  (account: Account) =>
  async (address: string | URL, init?: RequestInit): Promise<Response> =>
    connectionFetch([await checkedSite(account, String(address))])(address, {
      ...init,
      signal: AbortSignal.timeout(WAIT_SECONDS * 1000),
    });

const asUrl = (address: string | undefined): URL | undefined => (address ? new URL(address) : undefined);

/** Nothing if the server offers no sign-in, and so takes only a token. */
export async function findSignIn(account: Account, challenge: Challenge): Promise<McpServer['signIn']> {
  const found = await discoverOAuthServerInfo(account.url, {
    resourceMetadataUrl: asUrl(challenge.resourceMetadataUrl),
    fetchFn: signInFetch(account),
  });
  const metadata = found.authorizationServerMetadata;
  if (!metadata && !found.resourceMetadata?.authorization_servers?.length) return undefined;
  const addresses = [found.authorizationServerUrl, metadata?.token_endpoint, metadata?.registration_endpoint];
  return { ...challenge, origins: [...new Set(addresses.flatMap((address) => siteOf(address ?? '') ?? []))] };
}

type ClientInformation = NonNullable<Awaited<ReturnType<OAuthClientProvider['clientInformation']>>>;

/** Opens the browser's sign-in window, and stores the secrets that come of it. */
export async function signIn(
  account: Account,
  { scope, resourceMetadataUrl }: Challenge,
  identity: Identity,
  usersClient?: ClientInformation,
): Promise<OAuthGrant> {
  const redirectUrl = identity.getRedirectURL();
  const state = crypto.randomUUID();
  const got: {
    client?: ClientInformation;
    discovery?: OAuthDiscoveryState;
    verifier?: string;
    resource?: string;
    page?: string;
    tokens?: OAuthTokens;
  } = { client: usersClient };
  const keep =
    <Name extends keyof typeof got>(name: Name) =>
    (value: (typeof got)[Name]): void => {
      got[name] = value;
    };
  const provider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: { client_name: 'Sidehand', redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none' },
    state: () => state,
    clientInformation: () => got.client,
    saveClientInformation: keep('client'),
    discoveryState: () => got.discovery,
    saveDiscoveryState: keep('discovery'),
    codeVerifier: () => got.verifier ?? '',
    saveCodeVerifier: keep('verifier'),
    saveResourceUrl: keep('resource'),
    redirectToAuthorization: ({ href }) => keep('page')(href),
    tokens: () => undefined,
    saveTokens: keep('tokens'),
  };
  const options = {
    serverUrl: account.url,
    scope,
    resourceMetadataUrl: asUrl(resourceMetadataUrl),
    fetchFn: signInFetch(account),
  };

  await auth(provider, options).catch((error: unknown) => {
    const metadata = got.discovery?.authorizationServerMetadata;
    const cannotRegister = error instanceof RegistrationRejectedError || (metadata && !metadata.registration_endpoint);
    if (got.client || !cannotRegister) throw error;
    throw new Error(
      t(
        'This service wants Sidehand registered by hand. Register it there with the redirect address {address} and enter the client ID here, or use a token.',
        { address: redirectUrl },
      ),
    );
  });
  await checkedSite(account, got.page ?? '');
  const reply = new URL((await identity.launchWebAuthFlow({ url: got.page ?? '', interactive: true })) ?? redirectUrl)
    .searchParams;
  const authorizationCode = reply.get('code');
  if (reply.get('state') !== state) throw new Error(t('The reply does not belong to this sign-in.'));
  if (!authorizationCode) throw new Error(t('Access was not given.'));
  await auth(provider, { ...options, authorizationCode, iss: reply.get('iss') ?? undefined });

  const { client, discovery, tokens, resource } = got as Required<typeof got>;
  const metadata = discovery.authorizationServerMetadata;
  await account.save('client', client.client_secret ?? '');
  await account.save('refresh', tokens.refresh_token ?? '');
  await account.save('token', tokens.access_token);
  return {
    issuer: metadata?.issuer ?? discovery.authorizationServerUrl,
    tokenEndpoint: metadata?.token_endpoint ?? new URL('/token', discovery.authorizationServerUrl).href,
    authMethods: metadata?.token_endpoint_auth_methods_supported,
    resource,
    resourceMetadataUrl,
    scope: tokens.scope ?? scope,
    client: {
      client_id: client.client_id,
      ...('token_endpoint_auth_method' in client && { token_endpoint_auth_method: client.token_endpoint_auth_method }),
    },
    isUsersClient: client.client_id === usersClient?.client_id,
  };
}

/** Only at the endpoint of the sign-in itself, whatever the server says now. False if the user must sign in again. */
async function renew(account: Account): Promise<boolean> {
  const [grant, refreshToken, secret] = await Promise.all([
    account.grant(),
    account.secret('refresh'),
    account.secret('client'),
  ]);
  if (!grant || !refreshToken) return false;
  try {
    const tokens = await refreshAuthorization(grant.issuer, {
      metadata: {
        issuer: grant.issuer,
        token_endpoint: grant.tokenEndpoint,
        token_endpoint_auth_methods_supported: grant.authMethods,
        // The type wants these, and a refresh does not.
        authorization_endpoint: '',
        response_types_supported: [],
      },
      clientInformation: { ...grant.client, client_secret: secret || undefined },
      refreshToken,
      resource: grant.resource,
      fetchFn: signInFetch(account),
    });
    await account.save('refresh', tokens.refresh_token ?? refreshToken);
    await account.save('token', tokens.access_token);
    return true;
  } catch (error) {
    if (error instanceof OAuthError) return false;
    throw error;
  }
}

/** Sends the stored token, and renews it when the server turns it down. It never opens a window. */
export function bearer(account: Account): AuthProvider {
  // A refresh token may be good for one use, so parallel calls share a renewal.
  let renewing: Promise<boolean> | undefined;
  return {
    token: async () => (await account.secret('token')) || undefined,
    async onUnauthorized({ response }) {
      renewing ??= renew(account).finally(() => {
        renewing = undefined;
      });
      if (await renewing) return;
      const { scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
      throw new SignInNeeded({ scope, resourceMetadataUrl: resourceMetadataUrl?.href });
    },
  };
}
