// What the browser keeps over a reload. Where it refuses to, the page works as well without.

export function readStored(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`nngauge:${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function store(key: string, value: unknown): void {
  try {
    localStorage.setItem(`nngauge:${key}`, JSON.stringify(value));
  } catch {
    return;
  }
}
