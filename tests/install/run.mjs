// Installs each package in a scratch folder outside the checkout, then solves, proves and checks queens
// with it. It takes the crate from the last commit, and pkg/ and dist/ as last built.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect as hastyExpect } from '@playwright/test';
import { build } from 'esbuild';
import { launchChromium } from '../../scripts/executables.mjs';
import { serve } from '../../www/serve.mjs';

const expect = hastyExpect.configure({ timeout: 60_000 });
const project = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'hornbook-install-'));
after(() => rmSync(scratch, { recursive: true, force: true }));

const QUEENS = readFileSync(join(project, 'tests/api/queens.pl'), 'utf8');
const GOAL = 'once(queens(8, Qs))';
const ANSWER = 'once(queens(8, [1, 5, 8, 6, 3, 7, 2, 4]))';

function run(cwd, command, ...args) {
  const env = { ...process.env, CARGO_TARGET_DIR: join(scratch, 'target'), CARGO_PROFILE_DEV_DEBUG: 'false' };
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function folder(name, files = {}) {
  const path = join(scratch, name);
  mkdirSync(path, { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(path, file), text);
  return path;
}

function installAndUse(name, ...source) {
  const root = folder(name, { 'queens.pl': QUEENS });
  run(root, 'cargo', 'install', '--quiet', '--debug', '--root', root, ...source);
  const hornbook = (...args) => run(root, join(root, 'bin/hornbook'), 'queens.pl', '--goal', GOAL, ...args);
  assert.equal(hornbook(), `${ANSWER}.\n`);
  writeFileSync(join(root, 'proof'), hornbook('--proof'));
  assert.match(hornbook('--check-proof', 'proof'), /^verdict\(checked\)\.$/m);
}

async function visit(site, path, look) {
  const [server, browser] = await Promise.all([serve(site, 0, path), launchChromium()]);
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await look(page);
  } finally {
    await browser.close();
    server.close();
  }
}

test('cargo install from git', () => {
  const commit = run(project, 'git', 'rev-parse', 'HEAD').trim();
  run(scratch, 'git', 'clone', '--quiet', '--bare', project, 'repository');
  const url = pathToFileURL(join(scratch, 'repository')).href;
  installAndUse('from-git', '--locked', '--git', url, '--rev', commit);
});

test('the crates from cargo package', () => {
  const names = ['hornbook', 'hornbook-kernel'];
  run(
    project,
    'cargo',
    'package',
    '--quiet',
    '--allow-dirty',
    '--no-verify',
    ...names.map((name) => `-p${name}`),
  );
  const archives = join(scratch, 'target/package');
  const [command, kernel] = names.map((name) => {
    const crate = readdirSync(archives).find((file) => file.replace(/-[\d.]+\.crate$/, '') === name);
    run(folder(name), 'tar', '-xzf', join(archives, crate), '--strip-components=1');
    return folder(name);
  });
  // The patch stands in for the registry, from which a published command gets its kernel.
  const patch = `patch.crates-io.hornbook-kernel.path=${JSON.stringify(kernel)}`;
  installAndUse('from-crate', '--config', patch, '--path', command);
});

test('the tarball from npm pack', async (context) => {
  const app = folder('app', {
    'package.json': '{ "type": "module" }',
    'index.html': '<!doctype html><body><script type="module" src="bundle.js"></script>',
    'queens.js': `
      import { load } from 'hornbook';
      const program = await load(${JSON.stringify(QUEENS)});
      const { verdict } = program.check(program.prove('${GOAL}').document, { goals: ['${GOAL}'] });
      export const result = program.solveOnce('${GOAL}')?.text + ' ' + verdict;`,
    'in-node.js': "import { result } from './queens.js'; console.log(result);",
    'in-page.js': "import { result } from './queens.js'; document.body.textContent = result;",
  });
  run(app, 'npm', 'install', '--silent', run(app, 'npm', 'pack', '--silent', join(project, 'pkg')).trim());

  await context.test('in Node', () => {
    assert.equal(run(app, process.execPath, 'in-node.js'), `${ANSWER} checked\n`);
  });
  await context.test('has types', () => {
    cpSync(join(app, 'queens.js'), join(app, 'typed.ts'));
    run(
      app,
      join(project, 'node_modules/.bin/tsc'),
      '--strict',
      '--noEmit',
      '--module',
      'nodenext',
      'typed.ts',
    );
  });
  await context.test('in a bundled page', async () => {
    await build({
      absWorkingDir: app,
      entryPoints: ['in-page.js'],
      bundle: true,
      format: 'esm',
      outfile: 'bundle.js',
    });
    cpSync(join(app, 'node_modules/hornbook/hornbook_bg.wasm'), join(app, 'hornbook_bg.wasm'));
    await visit(app, '/', (page) => expect(page.locator('body')).toHaveText(`${ANSWER} checked`));
  });
});

test('dist/ under any path', async () => {
  cpSync(join(project, 'dist'), join(scratch, 'site'), { recursive: true });
  await visit(join(scratch, 'site'), '/~teacher/logic 101/', (page) =>
    expect(page.getByRole('status', { name: 'Verdict' })).toContainText(/checked/i),
  );
});
