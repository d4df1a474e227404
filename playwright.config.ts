import { defineConfig } from '@playwright/test';
import { chromiumPath } from './tests/browser/browsers.mjs';

// The waits are generous because nothing here is timed: bench/page.mjs measures speed.
export default defineConfig({
  testDir: 'tests/browser',
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: chromiumPath() },
  },
});
