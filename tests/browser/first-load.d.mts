import type { Browser } from '@playwright/test';

export const MOST_FIRST_BYTES: number;
export function firstLoad(browser: Browser, directory: string, address?: string): Promise<[string, number][]>;
