import type { WorldInfo } from '@spillway/shared/routes';
import type { Stage } from '../render/stage';
import { thumbnailLater, thumbnailNow } from '../render/thumbnail/thumbnail';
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
    const { view, status } = this.game;
    const { id, lastThumbnail, readyStage: stage } = this;
    if (!id || !stage || stage.framesDrawn === lastThumbnail.frame || status.connection.value !== 'connected')
      return;
    const isDue = performance.now() > lastThumbnail.atMs + THUMBNAIL_EVERY_MS;
    // Running water may never settle, so only an early first thumbnail waits for the water.
    if (!(isDue ? view?.terrain.settled : lastThumbnail.frame < 0 && view?.settled)) return;
    this.lastThumbnail = { atMs: performance.now(), frame: stage.framesDrawn };
    thumbnailLater(stage.drawWithoutMarkers(), THUMBNAIL_SIZE).then(
      (dataUrl) => recentWorlds.saveThumbnail(id, dataUrl),
      // The list keeps the last thumbnail, and gets a new one when the player leaves by the home link.
      () => undefined,
    );
  }

  /** Saves a thumbnail at once, for a page that is about to be left. */
  saveThumbnail(): void {
    const { id, readyStage: stage } = this;
    if (id && stage) recentWorlds.saveThumbnail(id, thumbnailNow(stage.drawWithoutMarkers(), THUMBNAIL_SIZE));
  }

  private get readyStage(): Stage | null {
    const { stage, status } = this.game;
    return stage?.hasShownWorld && status.loading.value === null && !document.hidden ? stage : null;
  }
}
