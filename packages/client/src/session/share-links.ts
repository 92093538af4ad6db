import { signal } from '@preact/signals';
import type { JoinCode, WorldInfo } from '@spillway/shared/routes';
import type { Role } from '@spillway/shared/sync/protocol/access';
import { BASE } from './address';
import { randomToken } from './identity';
import { api, isDeadLink } from './requests';
import { backUpOwnedLinks, recentWorlds } from './worlds';

export type TimedCode = JoinCode & { endsAtMs: number };

export const LOADING_LINKS = 'Loading the links';

/** The share links and the join code of one world, as far as `secret` gives the right to see them. */
export class ShareLinks {
  readonly info = signal<WorldInfo | null>(null);
  readonly code = signal<TimedCode | null>(null);
  /** The address that others reach the server by. */
  readonly base = signal(BASE);

  constructor(
    public secret: string,
    private readonly onChange?: (info: WorldInfo, secret: string) => void,
  ) {}

  linkFor(role: Role): string | undefined {
    const secret = this.info.value?.links[role];
    return secret && `${this.base.value}/#${secret}`;
  }

  /** Loads the links and the code. Without a label, the request runs in the background and is tried once. */
  async refresh(label?: string): Promise<WorldInfo> {
    const [info, { publicUrl }] = await Promise.all([api.world(this.secret, label), api.server(label)]);
    this.base.value = publicUrl ?? BASE;
    this.setInfo(info);
    this.setCode(info.code);
    return info;
  }

  async replaceLink(role: Role): Promise<void> {
    const info = this.info.value ?? (await this.refresh(LOADING_LINKS));
    const secret =
      role === 'owner'
        ? await this.replaceOwnerLink(info)
        : (await api.replaceLink(this.secret, role)).secret;
    if (this.code.value?.role === role) this.code.value = null;
    this.setInfo({ ...info, links: { ...info.links, [role]: secret } });
  }

  async issueCode(role: JoinCode['role'], minutes: number): Promise<void> {
    this.setCode(await api.issueCode(this.secret, role, minutes));
  }

  async endCode(): Promise<void> {
    await api.endCode(this.secret);
    this.code.value = null;
  }

  /** The page chooses the secret and stores it first, so that a lost answer cannot lock the owner out. */
  private async replaceOwnerLink(info: WorldInfo): Promise<string> {
    recentWorlds.reload();
    const secret = recentWorlds.find(info.id)?.nextOwnerSecret ?? randomToken();
    recentWorlds.update(info.id, { nextOwnerSecret: secret });
    await api.replaceLink(this.secret, 'owner', secret).catch((error: unknown) => {
      if (!isDeadLink(error)) throw error;
      // The old link may be dead because an earlier attempt succeeded, so try the new one.
      return api.world(secret, LOADING_LINKS);
    });
    recentWorlds.keep(info, 'owner', (this.secret = secret));
    backUpOwnedLinks();
    return secret;
  }

  private setInfo(info: WorldInfo): void {
    this.info.value = info;
    this.onChange?.(info, this.secret);
    if (info.links.view) recentWorlds.addKnownSecret(info.id, info.links.view);
  }

  private setCode(code: JoinCode | null): void {
    this.code.value = code && { ...code, endsAtMs: Date.now() + 1000 * code.expiresInSeconds };
  }
}
