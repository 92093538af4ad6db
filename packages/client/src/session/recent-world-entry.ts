import type { WorldInfo } from '@spillway/shared/routes';
import type { Stage } from '../render/stage';
import type { Status } from '../state/status';
import { hideSecret, secretInAddress } from './address';
import { backUpOwnedLinks, recentWorlds } from './worlds';

interface RecentWorldEntryDeps {
  readonly secret: string;
  readonly status: Status;
  readonly stage: Stage | null;
}

const THUMBNAIL_SIZE = [320, 200] as const;

/** Keeps the open world's entry in the list of recent worlds up to date: its link, its name and its thumbnail. */
export class RecentWorldEntry {
  private id: string | null = null;
  private thumbnailFrame = -1;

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

  /** Reading the picture back stalls the GPU for several frames, so call this only as the player leaves the page. */
  saveThumbnail(): void {
    const { stage, status } = this.game;
    if (!this.id || !stage?.hasShownWorld || status.loading.value !== null || status.failure.value) return;
    if (stage.framesDrawn === this.thumbnailFrame) return;
    this.thumbnailFrame = stage.framesDrawn;
    recentWorlds.saveThumbnail(this.id, stage.takeThumbnail(...THUMBNAIL_SIZE));
  }
}
