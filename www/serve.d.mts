export function serve(directory: string, port?: number, base?: string): Promise<{ url: string; close(): void }>;
