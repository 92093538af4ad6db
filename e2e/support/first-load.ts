import type { Page } from 'puppeteer-core';

/** The most that a page may fetch before its first picture, in bytes. */
export const MAX_FIRST_LOAD_BYTES = 650_000;

export interface FetchedFile {
  path: string;
  /** The bytes as they were sent, with an allowance of 300 for the headers. */
  bytes: number;
}

/** Waits for a world's first picture, and returns what the page had asked for by then, itself and its workers included. */
export async function firstLoadOf(page: Page): Promise<FetchedFile[]> {
  await page.waitForFunction(`performance.getEntriesByName('first-picture').length > 0`, { polling: 50 });
  return page.evaluate(() => {
    const [picture] = performance.getEntriesByName('first-picture');
    return performance
      .getEntries()
      .filter((entry) => entry instanceof PerformanceResourceTiming)
      .filter(({ startTime }) => startTime < picture.startTime)
      .map(({ name, transferSize }) => ({ path: new URL(name).pathname, bytes: transferSize }));
  });
}
