// Running and timing other processes.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const inProject = (...parts) => join(fileURLToPath(new URL('../..', import.meta.url)), ...parts);

export const HORNBOOK = process.env.HORNBOOK ?? inProject('target', 'release', 'hornbook');

const scratch = mkdtempSync(join(tmpdir(), 'hornbook-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function scratchFile(name, text) {
  const path = join(scratch, name);
  writeFileSync(path, text);
  return path;
}

/** Gives the output and the wall time of a command that must end with `status`. */
export function run(command, args, { input = '', env = {}, status = 0 } = {}) {
  const start = performance.now();
  const result = spawnSync(command, args, {
    input,
    encoding: 'utf8',
    env: { ...process.env, ...env },
    maxBuffer: 2 ** 29,
    timeout: 600_000,
  });
  const ms = performance.now() - start;
  if (result.error) throw result.error;
  if (result.status !== status) {
    throw new Error(
      `${command} ended with ${result.signal ?? result.status}: ${result.stderr.slice(0, 500)}`,
    );
  }
  return { stdout: result.stdout, stderr: result.stderr, ms };
}

/** Python reads the peak of a child for us, since Node cannot and GNU time is often missing. */
const METER = `
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], 'w') as out:
    print((time.perf_counter() - start) * 1000, usage.ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10), file=out)
sys.exit(os.waitstatus_to_exitcode(status))`;

/** `run`, with the peak resident memory in MiB. */
export function runMetered(command, args, options) {
  const figures = scratchFile('meter', '');
  const result = run('python3', ['-S', '-c', METER, figures, command, ...args], options);
  const [ms, megabytes] = readFileSync(figures, 'utf8').split(' ').map(Number);
  return { ...result, ms, megabytes };
}
