import type { WorldInfo } from '@spillway/shared/routes';
import type { Stage } from '../render/stage';
import type { WorldView } from '../render/world-view';
import { hideSecret, secretInAddress } from '../session/address';
import { backUpOwnedLinks, recentWorlds } from '../session/worlds';
import type { Status } from '../state/status';

interface RecentWorldEntryDeps {
  readonly secret: string;
  readonly status: Status;
  readonly stage: Stage | null;
  readonly view: WorldView | null;
}

const THUMBNAIL_SIZE = [320, 200] as const;
const THUMBNAIL_EVERY_MS = 30_000;

/** Keeps the open world for the home page: its link, its name and a picture of it. */
export class RecentWorldEntry {
  private id: string | null = null;
  private pictured = { atMs: 0, frame: -1 };

  constructor(private readonly game: RecentWorldEntryDeps) {}

  keep(info: WorldInfo, secret: string): void {
    this.id = info.id;
    recentWorlds.keep(info, info.role, secret);
    backUpOwnedLinks();
    if (info.role !== 'owner' || secretInAddress() !== this.game.secret) return;
    hideSecret(secret, info.links.view ?? '', recentWorlds.isStored.value);
    // The owner link has just been replaced, and the line was opened with the old one.
    if (secret !== this.game.secret) location.reload();
  }

  rename(name: string): void {
    if (this.id && recentWorlds.find(this.id)?.name !== name) recentWorlds.amend(this.id, { name });
  }

  noteTerrain(terrain: string): void {
    if (this.id) recentWorlds.amend(this.id, { terrain });
  }

  pictureWhenDue(): void {
    const isDue = performance.now() > this.pictured.atMs + THUMBNAIL_EVERY_MS;
    const { view } = this.game;
    // Running water may never settle, so only an early first picture waits for it.
    if (isDue ? view?.terrain.settled : this.pictured.frame < 0 && view?.settled) this.picture();
  }

  picture(): void {
    const { stage, status } = this.game;
    if (!this.id || !stage?.framesDrawn || status.loading.value !== null) return;
    if (stage.framesDrawn === this.pictured.frame || document.hidden) return;
    this.pictured = { atMs: performance.now(), frame: stage.framesDrawn };
    recentWorlds.keepThumbnail(this.id, stage.takeThumbnail(...THUMBNAIL_SIZE));
  }
}
