// The transport inside the HarmonyOS app. docs/harmonyos.md describes the messages that it adds.
import { causeOf, Refusal, type RefusalJson } from "./problems";
import type { AppSettings, Transport } from "./transport";

declare global {
  interface Window {
    nngaugeBridge?: { send(message: string): Promise<string> };
  }
}

type Answer<Value> = { value: Value; refusals?: RefusalJson[] };

async function exchange<Value>(method: string, parameters: object): Promise<Answer<Value>> {
  const text = await window.nngaugeBridge!.send(JSON.stringify({ method, ...parameters }));
  const answer = JSON.parse(text) as Answer<Value> | RefusalJson;
  if ("error" in answer) throw new Refusal(answer);
  return answer;
}

const send = async <Value>(method: string, parameters: object = {}) =>
  (await exchange<Value>(method, parameters)).value;

export const bridgeSettings = (): Promise<AppSettings> => send("settings");

export const bridgeTransport: Transport = {
  call: send,
  async pick(references) {
    const { value, refusals = [] } = await exchange<string[]>("pick", { references });
    return { paths: value, refusals: refusals.map((json) => causeOf(new Refusal(json))) };
  },
  download: (id, format) => send("save", { id, format }),
};
