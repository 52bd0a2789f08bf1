/** Takes a JSON message, works off the UI thread, and gives {"value": ...} or {"error": "..."}. */
export const call: (message: string) => Promise<string>;
