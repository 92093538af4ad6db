/** The README's moving picture: the valley's dam bursts, and the flood carries a player under the bridge. */
import { CatmullRomCurve3, Vector3 } from 'three/webgpu';
import { type Photographer, watch } from './photographer';

const VIEWPORT = { width: 1280, height: 720 };
/** The camera's eye and target at each second. It backs down the river ahead of the flood, and then rises. */
const CAMERA_PATH = [
  [132, 22.5, 141, 128, 23, 112],
  [132.3, 22.5, 142, 128, 23, 113],
  [132.5, 23, 145, 128, 23, 115],
  [132.5, 23.5, 151, 128.5, 22.5, 122],
  [132, 23.5, 163, 129.5, 21, 136],
  [133, 23, 177, 131, 20.5, 150],
  [136, 23.5, 192, 131.5, 20, 162],
  [141, 26, 209, 131, 18.5, 174],
  [147, 31, 228, 130, 17, 186],
  [153, 37, 246, 128.5, 16, 194],
  [157, 42, 259, 127.5, 15, 199],
];
const SAMPLES_PER_SECOND = 120;
const TICKS_BEFORE_BURST = 15;

/** Returns the points of a smooth curve through the eyes or the targets of the camera. */
function smooth(offset: number): number[][] {
  const curve = new CatmullRomCurve3(CAMERA_PATH.map((key) => new Vector3().fromArray(key, offset)));
  return curve.getPoints((CAMERA_PATH.length - 1) * SAMPLES_PER_SECOND).map((point) => point.toArray());
}

/** Plays the scene, and returns the video that the page's Record saves of it. */
export async function recordFlood(photographer: Photographer): Promise<Uint8Array> {
  const { link, player } = await photographer.createWorld({ terrain: 'valley' });
  for (const { id, kind } of player.world.fixtures) if (kind === 'gauge') await player.dismantle(id);
  await player.configure({ speed: 1, hour: 15 });
  const [camera, swimmer] = await Promise.all([
    photographer.visit(link, { viewport: VIEWPORT }),
    photographer.visit(link, { viewport: { width: 320, height: 200 } }),
  ]);
  await swimmer.ask((game) => {
    game.setIdentity('Swimmer', 0xd4571f);
    return game.dropIn.enter([128, 19, 128]);
  });
  await camera.lookAt(CAMERA_PATH[0].slice(3), CAMERA_PATH[0].slice(0, 3));
  await watch(camera, 60);

  const video = camera.ask(
    async ({ rig, recorder }, eyes, targets, perSecond) => {
      await recorder.start();
      const recording = recorder.current.value;
      const startMs = performance.now();
      for (let i = 0; i < eyes.length; i = Math.round(((performance.now() - startMs) * perSecond) / 1000)) {
        rig.camera.position.fromArray(eyes[i]);
        rig.target.fromArray(targets[i]);
        await new Promise(requestAnimationFrame);
      }
      recorder.stop();
      const reader = new FileReader();
      reader.readAsDataURL((await recording?.file) as File);
      await new Promise((resolve) => (reader.onload = resolve));
      return reader.result as string;
    },
    smooth(0),
    smooth(3),
    SAMPLES_PER_SECOND,
  );
  await camera.until(({ recorder }) => recorder.current.value !== null);
  await watch(camera, TICKS_BEFORE_BURST);
  await player.edit({ tool: 'remove', shape: { sphere: [128, 28, 106], radius: 9 } });
  const url = await video;
  await Promise.all([photographer.leave(camera), photographer.leave(swimmer), player.close()]);
  return Buffer.from(url.slice(url.lastIndexOf(',') + 1), 'base64');
}
