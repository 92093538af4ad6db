import type { Pose } from '@spillway/shared/sync/poses/pose';
import type { World } from '@spillway/shared/world/world';
import type { BodyState } from '../body/body-state';
import type { DropIn } from '../body/drop-in';
import { cameraPoseOf } from '../camera/camera-pose';
import type { CameraRig } from '../camera/camera-rig';
import { formatViewpoint, parseViewpoint, rigPoseOf } from '../camera/viewpoint';
import type { Status } from '../state/status';
import type { ViewState } from '../state/view-state';
import { dropParameters, parametersInAddress, secretInAddress } from './address';

/** While the world loads, the camera looks down on the place where a link's body will stand. */
const OVER_BODY = { pitch: -0.6, distance: 30 };

interface LinkedViewDeps {
  readonly secret: string;
  readonly status: Status;
  readonly viewState: ViewState;
  readonly rig: CameraRig;
  readonly body: BodyState;
  readonly dropIn: DropIn;
  readonly view: { world: Pick<World, 'grid' | 'space'> } | null;
}

/** Opens the page at the viewpoint in its link, and gives the present one for new links. */
export class LinkedView {
  /** The address is read at once, because an owner's is replaced before the world arrives. */
  private parameters = parametersInAddress();
  private waitingBody: Pose | null = null;

  constructor(private readonly game: LinkedViewDeps) {
    // Following a link to the world that is open loads no new page.
    addEventListener('hashchange', () => {
      if (secretInAddress() === game.secret) this.parameters = parametersInAddress();
    });
  }

  /** What to put after a link's secret to open the world at the present view. */
  get suffix(): string {
    const { body, rig, view, viewState } = this.game;
    if (!view) return '';
    return `&${formatViewpoint((viewState.map.value ? null : body.pose) ?? cameraPoseOf(rig, view.world.space))}`;
  }

  /** Goes to any viewpoint that is waiting. A body waits until there is ground to stand on. */
  poll(): void {
    const { status, view, dropIn } = this.game;
    if (view && this.parameters) this.open(view.world);
    const pose = this.waitingBody;
    if (!pose || status.loading.value !== null) return;
    this.waitingBody = null;
    void dropIn.enterAt(pose);
  }

  private open(world: Pick<World, 'grid' | 'space'>): void {
    const { status, rig, viewState } = this.game;
    const pose = parseViewpoint(this.parameters, world);
    this.parameters = '';
    // A reload then comes back to wherever the player has moved since.
    dropParameters();
    if (pose === 'damaged') return status.notify('The view in this link is damaged, so it was ignored.');
    if (!pose) return;
    viewState.map.value = false;
    rig.frame(rigPoseOf(world.space, pose.stance === 'camera' ? pose : { ...pose, ...OVER_BODY }));
    this.waitingBody = pose.stance === 'camera' ? null : pose;
  }
}
