import { signal } from '@preact/signals';
import type { JoinCode, WorldInfo } from '@spillway/shared/routes';
import type { Role } from '@spillway/shared/sync/house';
import { BASE } from './address';
import { api } from './requests';
import { library } from './worlds';

export type TimedCode = JoinCode & { endsAtMs: number };

/** The ways into one world that a link may pass on. */
export class Invitations {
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

  async refresh(): Promise<WorldInfo> {
    const [info, { publicUrl }] = await Promise.all([api.world(this.secret), api.server()]);
    this.base.value = publicUrl ?? BASE;
    this.show(info);
    this.time(info.code);
    return info;
  }

  async replaceLink(role: Role): Promise<void> {
    const info = this.info.value ?? (await this.refresh());
    const { secret } = await api.replaceLink(this.secret, role);
    // Before anything else can fail: this answer is the only copy of a new owner link.
    if (role === 'owner') library.keep(info, role, (this.secret = secret));
    if (this.code.value?.role === role) this.code.value = null;
    this.show({ ...info, links: { ...info.links, [role]: secret } });
  }

  async issueCode(role: JoinCode['role'], minutes: number): Promise<void> {
    this.time(await api.issueCode(this.secret, role, minutes));
  }

  async endCode(): Promise<void> {
    await api.endCode(this.secret);
    this.code.value = null;
  }

  private show(info: WorldInfo): void {
    this.info.value = info;
    this.onChange?.(info, this.secret);
  }

  private time(code: JoinCode | null): void {
    this.code.value = code && { ...code, endsAtMs: Date.now() + 1000 * code.expiresInSeconds };
  }
}
