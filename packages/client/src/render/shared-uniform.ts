import { renderGroup, uniform } from 'three/tsl';

/**
 * Makes a uniform that has one value for all meshes. three.js compares and uploads it once for each shader in a render
 * pass, where it would do so for each mesh with a plain `uniform`.
 */
export const sharedUniform = ((...args: Parameters<typeof uniform>) =>
  uniform(...args).setGroup(renderGroup)) as typeof uniform;
