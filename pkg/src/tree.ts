import type { TreeLine } from '../generated/hornbook.js';
import type { TreeNode } from './types.js';

/** Links lines in preorder, of which only the first is at depth 0. */
export function treeOf(lines: readonly TreeLine[]): TreeNode {
  const path: { depth: number; node: TreeNode }[] = [];
  for (const { depth, text, kind, location } of lines) {
    while ((path.at(-1)?.depth ?? -1) >= depth) path.pop();
    const node: TreeNode = { text, kind, location, children: [] };
    path.at(-1)?.node.children.push(node);
    path.push({ depth, node });
  }
  if (!path[0]) throw new Error('a tree has no root');
  return path[0].node;
}

/** Gives `owner` a `tree` that is built when it is first read. It is not enumerable, so copies leave it out. */
export function withTree<T extends object>(
  owner: T,
  lines: () => TreeLine[],
): T & { readonly tree: TreeNode } {
  let tree: TreeNode | undefined;
  const get = () => {
    tree ??= treeOf(lines());
    return tree;
  };
  return Object.defineProperty(owner, 'tree', { get }) as T & { readonly tree: TreeNode };
}
