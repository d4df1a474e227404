import type { Page } from '@playwright/test';

export type Part = 'engine' | 'checker';

/** The workers that now hold this part of Hornbook. */
export const workersOf = (page: Page, part: Part) =>
  page.workers().filter((worker) => worker.url().includes('checker') === (part === 'checker'));
