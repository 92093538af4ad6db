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

test('a swatch of wood is wood, even where the world has its colour as plain', () => {
  const [settings, entries] = [new ToolSettings(), [entryOf(0x8a5f3a)]];
  settings.pickColor(entries, 1);
  settings.chooseColor('#8a5f3a', entries, 'wood');
  expect(settings.paint.kind).toBe('wood');
});
