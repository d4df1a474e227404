export function serve(directory: string, port?: number, base?: string, before?: (file: string) => unknown): Promise<{ url: string; close(): void }>;
