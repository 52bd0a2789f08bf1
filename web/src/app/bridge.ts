// The transport inside the HarmonyOS app. docs/harmonyos.md describes the messages that it adds.
import type { AppSettings, Transport } from "./transport";

declare global {
  interface Window {
    nngaugeBridge?: { send(message: string): Promise<string> };
  }
}

async function send<Value>(method: string, parameters: object = {}): Promise<Value> {
  const text = await window.nngaugeBridge!.send(JSON.stringify({ method, ...parameters }));
  const answer = JSON.parse(text) as { value: Value; error?: string };
  if (answer.error !== undefined) throw new Error(answer.error);
  return answer.value;
}

export const bridgeSettings = (): Promise<AppSettings> => send("settings");

export const bridgeTransport: Transport = {
  call: send,
  pick: (references) => send("pick", { references }),
  download: (id, format) => send("save", { id, format }),
};
