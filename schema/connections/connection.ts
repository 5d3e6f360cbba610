// A connected server stands where a site would, under a name of its own. Its origin will not do: two servers may share
// one, and what the user grants a server must not open its host to the tools that read and work pages.

const SCHEME = 'connection://';

/** For `Reach.site` and `Source.id`. `name` is letters, digits and "_". */
export const connectionSite = ({ id, url, name }: { id: string; url: string; name: string }): string =>
  `${SCHEME}${new URL(url).host}/${name}/${id}`;

export const isConnection = (site: string): boolean => site.startsWith(SCHEME);

/** "invoices (erp.example.com)" */
export function connectionLabel(site: string): string {
  const [host, name] = site.slice(SCHEME.length).split('/');
  return `${name} (${host})`;
}

/** The id of the source that a chat has seen once a server's own descriptions are in its requests. */
export const DESCRIPTIONS = 'sidehand:descriptions';

/** What a tool's grant is filed under. With the definition in it, a grant cannot outlive what the user saw. */
export const grantName = (tool: string, definition?: string): string => (definition ? `${tool}@${definition}` : tool);

export const toolOfGrant = (name: string): string => name.replace(/@.*/, '');
