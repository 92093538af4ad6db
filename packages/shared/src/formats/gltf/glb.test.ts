import { validateBytes } from 'gltf-validator';
import { Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { LOOSE, PACKED } from '../../sand/layer';
import { generateWorld } from '../../terrain/generators/terrains';
import { randomCaveWorld } from '../../testing/random-worlds';
import { putSand, sandScene } from '../../testing/sand-scenes';
import { add, box, fineScene, oceanScene, pour, remove, scene } from '../../testing/scenes';
import { MATERIALS } from '../../voxels/palette';
import { writeGlb } from './glb';
import { meshSand } from './sand';

/** Returns the validator's errors and warnings. */
async function faultsOf(bytes: Uint8Array): Promise<unknown[]> {
  const { issues } = await validateBytes(bytes);
  return issues.messages.filter(({ severity }: { severity: number }) => severity < 2);
}

function jsonOf(bytes: Uint8Array) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + length)));
}

test('one voxel is a valid cube of twelve triangles, where it was', async () => {
  const bytes = await writeGlb(scene([16, 16, 16], add([1, 2, 3])));
  expect(await faultsOf(bytes)).toEqual([]);
  const { accessors, meshes, nodes } = jsonOf(bytes);
  const [{ attributes, indices }] = meshes[0].primitives;
  expect(accessors[attributes.POSITION]).toMatchObject({ min: [1, 2, 3], max: [2, 3, 4] });
  expect(accessors[indices].count).toBe(36);
  expect(nodes).toEqual([{ name: 'Voxels', mesh: 0, translation: [-8, 0, -8] }]);
  expect(await faultsOf(bytes.with(bytes.length - 1, 0x7f))).not.toEqual([]);
});

test('a fine bed is valid, and reaches its own height, even with no voxel under it', async () => {
  const bytes = await writeGlb(fineScene([16, 16, 16], (x) => 0.25 + x / 4));
  expect(await faultsOf(bytes)).toEqual([]);
  const { accessors, meshes } = jsonOf(bytes);
  expect(accessors[meshes[0].primitives[0].attributes.POSITION]).toMatchObject({
    min: [0, 0, 0],
    max: [16, 4, 16],
  });
});

test('a scene with water is valid, and the water is a transmissive mesh of its own', async () => {
  const world = randomCaveWorld(1);
  MATERIALS.forEach((material, x) =>
    applyCommand(world, { tool: 'add', shape: box([x, 39, 0]), color: '#c33', material }),
  );
  world.step(10);
  const bytes = await writeGlb(world);
  expect(await faultsOf(bytes)).toEqual([]);
  const { meshes, materials } = jsonOf(bytes);
  expect(meshes.map(({ name }: { name: string }) => name)).toEqual(['Voxels', 'Water']);
  expect(materials[meshes[1].primitives[0].material].extensions).toMatchObject({
    KHR_materials_transmission: { transmissionFactor: 0.75 },
    KHR_materials_ior: { ior: 1.333 },
    KHR_materials_volume: {},
  });
});

test('colours are linear, and each material is what its name says', async () => {
  const edits = MATERIALS.map(
    (material, x) => ({ tool: 'add', shape: box([2 * x, 0, 0]), color: '#ff8008', material }) as const,
  );
  const { materials } = jsonOf(await writeGlb(scene([16, 16, 16], ...edits)));
  const [matte, glass, metal, glow] = MATERIALS.map((kind) =>
    materials.find(({ name }: { name: string }) => name === `${kind} #ff8008`),
  );
  // The two pieces of the sRGB curve.
  const linear = [1, ((0x80 / 255 + 0.055) / 1.055) ** 2.4, 8 / 255 / 12.92].map((value) =>
    expect.closeTo(value, 6),
  );
  expect(matte.pbrMetallicRoughness).toMatchObject({ baseColorFactor: [...linear, 1], metallicFactor: 0 });
  expect([matte.emissiveFactor, matte.extensions]).toEqual([undefined, undefined]);
  expect(glass.extensions.KHR_materials_transmission.transmissionFactor).toBe(1);
  // glTF's default is 1.
  expect(metal.pbrMetallicRoughness.metallicFactor ?? 1).toBe(1);
  expect(glow.emissiveFactor).toEqual(linear);
});

test('water alone exports, and an empty world has nothing to export', async () => {
  expect(await faultsOf(await writeGlb(scene([16, 16, 16], pour([0, 0, 0], [3, 3, 3]))))).toEqual([]);
  await expect(writeGlb(scene([16, 16, 16]))).rejects.toThrow(/nothing to export/);
});

test('a planet is a ball round the origin, whose sea has the radius that gives a column an area of 1', async () => {
  const world = generateWorld({ terrain: 'ocean', planet: { side: 32 } });
  const bytes = await writeGlb(world);
  expect(await faultsOf(bytes)).toEqual([]);
  const { accessors, meshes, nodes } = jsonOf(bytes);
  expect(nodes).toEqual([
    { name: 'Voxels', mesh: 0 },
    { name: 'Water', mesh: 1 },
  ]);
  const { min, max } = accessors[meshes[1].primitives[0].attributes.POSITION];
  for (const extent of [...min, ...max])
    expect(Math.abs(extent)).toBeCloseTo(32 * Math.sqrt(6 / (4 * Math.PI)), 2);
  const corners = meshes[0].primitives.map(({ indices }: { indices: number }) => accessors[indices].count);
  expect(corners.reduce((sum: number, count: number) => sum + count)).toBe(6 * 6 * 32 * 32);
});

test("a planet's core shows where its floor is bare", async () => {
  const bytes = await writeGlb(oceanScene(0, add([0, 0, 0], [31, 0, 31]), remove([5, 0, 5])));
  const { accessors, meshes } = jsonOf(bytes);
  expect(meshes[1].name).toBe('Core');
  expect(accessors[meshes[1].primitives[0].indices].count).toBe(6 * (5 * 32 * 32 + 1));
});

test('sand is a valid object of its own, with a material for each binding, and the water lies on it', async () => {
  const world = sandScene([16, 16, 16], {
    ground: () => 1,
    sand: (x) => (x < 12 ? 2 : 0),
    water: (x) => (x < 8 ? 4 : 0),
  });
  putSand(world, [14, 1, 3], 5.5, PACKED);
  const bytes = await writeGlb(world);
  expect(await faultsOf(bytes)).toEqual([]);
  const { accessors, meshes, materials } = jsonOf(bytes);
  const heightsOf = (name: string) =>
    meshes
      .find((mesh) => mesh.name === name)
      .primitives.map(({ attributes, material }) => {
        const { min, max } = accessors[attributes.POSITION];
        return [materials[material].name, Number(min[1].toFixed(1)), max[1]];
      });
  expect(heightsOf('Sand')).toEqual([
    ['loose sand', 1, 3],
    ['packed sand', 1, 6.5],
  ]);
  expect(heightsOf('Water')).toEqual([['water', 3, 4]]);
});

/** Lists the triangles of a world's loose sand. */
function sandTriangles(world): Triangle[] {
  const { positions, indices } = meshSand(world, () => {}).get(LOOSE)!;
  const at = (i: number) => new Vector3().fromArray(positions, 3 * indices[i]);
  return Array.from(
    { length: indices.length / 3 },
    (_, i) => new Triangle(at(3 * i), at(3 * i + 1), at(3 * i + 2)),
  );
}

test('the mesh of rough sand faces upward, covers it once, and holds its volume', () => {
  const sand = (x: number, z: number) => (x > 12 ? 0 : 1 + Math.sin(x * z) ** 2 + (z > 8 ? 7 : 0));
  const world = sandScene([16, 16, 16], { sand });
  const areas = sandTriangles(world).map((triangle) => ({
    height: triangle.getMidpoint(new Vector3()).y,
    area: triangle.getNormal(new Vector3()).multiplyScalar(triangle.getArea()),
  }));
  const volume = areas.reduce((sum, { height, area }) => sum + height * area.y, 0);
  expect(volume / (world.water.sandVolume() / 65536)).toBeCloseTo(1, 2);
  expect(areas.reduce((sum, { area }) => sum + area.y, 0)).toBeCloseTo(13 * 16, 3);
});

test('level sand on a planet is a ball, with no skirt at its seams', () => {
  const world = oceanScene(0);
  for (let x = 0; x < 96; x++) for (let z = 0; z < 64; z++) putSand(world, [x, 0, z], 2);
  const triangles = sandTriangles(world);
  expect(triangles).toHaveLength(2 * 96 * 64);
  expect(triangles.every((triangle) => triangle.getNormal(new Vector3()).dot(triangle.a) > 0)).toBe(true);
});
