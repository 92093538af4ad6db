import type { WorldInfo } from '@spillway/shared/routes';
import type { Stage } from '../render/stage';
import type { WorldView } from '../render/world-view';
import type { Status } from '../state/status';
import { hideSecret, secretInAddress } from './address';
import { backUpOwnedLinks, recentWorlds } from './worlds';

interface RecentWorldEntryDeps {
  readonly secret: string;
  readonly status: Status;
  readonly stage: Stage | null;
  readonly view: WorldView | null;
}

const THUMBNAIL_SIZE = [320, 200] as const;
const THUMBNAIL_EVERY_MS = 30_000;

/** Keeps the open world's entry in the list of recent worlds up to date: its link, its name and its thumbnail. */
export class RecentWorldEntry {
  private id: string | null = null;
  private lastThumbnail = { atMs: 0, frame: -1 };

  constructor(private readonly game: RecentWorldEntryDeps) {}

  keep(info: WorldInfo, secret: string): void {
    this.id = info.id;
    recentWorlds.keep(info, info.role, secret);
    backUpOwnedLinks();
    if (info.role !== 'owner' || secretInAddress() !== this.game.secret) return;
    hideSecret(secret, info.links.view ?? '', recentWorlds.isStored.value);
    // The owner link has just been replaced, and the connection was opened with the old one.
    if (secret !== this.game.secret) location.reload();
  }

  rename(name: string): void {
    if (this.id && recentWorlds.find(this.id)?.name !== name) recentWorlds.update(this.id, { name });
  }

  noteTerrain(terrain: string): void {
    if (this.id) recentWorlds.update(this.id, { terrain });
  }

  saveThumbnailIfDue(): void {
    const isDue = performance.now() > this.lastThumbnail.atMs + THUMBNAIL_EVERY_MS;
    const { view } = this.game;
    // Running water may never settle, so only an early first thumbnail waits for the water.
    if (isDue ? view?.terrain.settled : this.lastThumbnail.frame < 0 && view?.settled) this.saveThumbnail();
  }

  saveThumbnail(): void {
    const { stage, status } = this.game;
    if (!this.id || !stage?.framesDrawn || status.loading.value !== null) return;
    if (stage.framesDrawn === this.lastThumbnail.frame || document.hidden) return;
    this.lastThumbnail = { atMs: performance.now(), frame: stage.framesDrawn };
    recentWorlds.saveThumbnail(this.id, stage.takeThumbnail(...THUMBNAIL_SIZE));
  }
}
