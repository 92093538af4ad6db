import { expect, test } from 'vitest';
import { chooseMimeType, extensionOf, videoName, videoSizeFor } from './video-format';

test('a video has even sides, the shape of its window, and at most the size of full HD either way up', () => {
  expect(videoSizeFor(801, 599)).toEqual([802, 600]);
  expect(videoSizeFor(3840, 2160)).toEqual([1920, 1080]);
  expect(videoSizeFor(2880, 1800)).toEqual([1728, 1080]);
  expect(videoSizeFor(1170, 2532)).toEqual([888, 1920]);
});

test('MP4 is chosen only where the browser has the codecs that players expect in it', () => {
  const withoutAac = (type: string): boolean => !type.includes('mp4a');
  const extensions = [false, true].map((hasSound) => extensionOf(chooseMimeType(hasSound, withoutAac)!));
  expect(extensions).toEqual(['mp4', 'webm']);
  expect(chooseMimeType(true, () => false)).toBeUndefined();
});

test('a video is named for its world and the local time', () => {
  expect(videoName('Valley', new Date(2026, 4, 7, 23, 3, 59))).toBe('Valley 2026-05-07 23.03.59');
});
