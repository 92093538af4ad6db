/** Spillway's materials, and its water, in glTF's terms. */
import { ColorUtils, type Document, type Material, type vec3 } from '@gltf-transform/core';
import { KHRMaterialsIOR, KHRMaterialsTransmission, KHRMaterialsVolume } from '@gltf-transform/extensions';
import { SAND_COLORS } from '../../sand/colors';
import { BINDINGS } from '../../sand/layer';
import { hexFromRgb, materialOf, rgbFromHex } from '../../voxels/palette';

/** White light takes on this colour after `WATER_TINT_DEPTH` voxels of water. */
const WATER_TINT = 0x58b0d0;
const WATER_TINT_DEPTH = 16;
/** The depth that a viewer assumes if it does not trace rays. */
const WATER_THICKNESS = 4;
/**
 * This is less than 1, because a path tracer lets no sun through a refracting surface and would leave the water black.
 */
const WATER_TRANSMISSION = 0.75;
/** The colour of the water's surface, for viewers that do not support volumes. */
const WATER_COLOR = 0x8fd0f0;

/**
 * Creates the material of a palette entry. Each entry needs its own, since in glTF a vertex colour cannot tint
 * emission.
 */
export function voxelMaterial(document: Document, entry: number): Material {
  const [rgb, kind] = [entry & 0xffffff, materialOf(entry)];
  const material = matte(document, `${kind} ${hexFromRgb(rgb)}`, rgb);
  switch (kind) {
    case 'matte':
      return material;
    case 'glass':
      return makeClear(document, material, 1);
    case 'metal':
      return material.setMetallicFactor(1).setRoughnessFactor(0.3);
    case 'glow':
      return material.setEmissiveFactor(linear(rgb));
  }
}

export function sandMaterial(document: Document, binding: number): Material {
  return matte(document, `${BINDINGS[binding]} sand`, rgbFromHex(SAND_COLORS[BINDINGS[binding]]));
}

export function waterMaterial(document: Document): Material {
  const refraction = document.createExtension(KHRMaterialsIOR).createIOR().setIOR(1.333);
  const volume = document
    .createExtension(KHRMaterialsVolume)
    .createVolume()
    .setThicknessFactor(WATER_THICKNESS)
    .setAttenuationDistance(WATER_TINT_DEPTH)
    .setAttenuationColor(linear(WATER_TINT));
  return makeClear(document, matte(document, 'water', WATER_COLOR), WATER_TRANSMISSION)
    .setExtension(KHRMaterialsIOR.EXTENSION_NAME, refraction)
    .setExtension(KHRMaterialsVolume.EXTENSION_NAME, volume);
}

function matte(document: Document, name: string, rgb: number): Material {
  return document
    .createMaterial(name)
    .setBaseColorFactor([...linear(rgb), 1])
    .setMetallicFactor(0)
    .setRoughnessFactor(0.9);
}

function makeClear(document: Document, material: Material, share: number): Material {
  const transmission = document.createExtension(KHRMaterialsTransmission).createTransmission();
  return material
    .setRoughnessFactor(0.05)
    .setExtension(KHRMaterialsTransmission.EXTENSION_NAME, transmission.setTransmissionFactor(share));
}

/** A palette is sRGB, and glTF's factors are linear. */
function linear(rgb: number): vec3 {
  return ColorUtils.hexToFactor<vec3>(rgb, [0, 0, 0]);
}
