import { entryOf } from '@spillway/shared/voxels/palette';
import { expect, test } from 'vitest';
import { ToolSettings } from './tool-settings';

test('a chosen colour has the kind that it has in the world, and never that of the colour before', () => {
  const [settings, entries] = [new ToolSettings(), [entryOf(0x00ff00, 'matte', 'grass')]];
  settings.chooseColor('#00ff00', entries);
  expect(settings.paint.kind).toBe('grass');
  settings.chooseColor('#0000ff', entries);
  expect(settings.paint.kind).toBe('plain');
});
