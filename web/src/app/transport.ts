// All that the page knows of the core. docs/page.md describes the messages.
import type { Message, Result } from "../result";
import { save } from "../ui/parts";
import { t } from "../words";
import { Refusal, type RefusalJson } from "./problems";

/** A command and its flags, as on the command line. */
export type Request = { command: string } & Record<string, string | string[] | boolean | undefined>;

export interface Files {
  models: { path: string; backend: string; size_bytes: number }[];
  tensors: string[];
  folders: string[];
  projects: string[];
  cut: boolean;
}

export interface Job {
  id: string;
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  command: string;
  command_line: string;
  started: string;
  models: string[];
  progress: number;
  doing: string;
  cause: Message | null;
  has_result: boolean;
  well: boolean;
  has_dump: boolean;
  workbook: string | null;
}

/** The paths of the files that were copied into the folder, and why the others were not. */
export interface Added {
  paths: string[];
  refusals: Message[];
}

export interface AppSettings {
  folder: string;
  max_upload_mb?: number;
}

/** Each method's parameters and its answer. */
interface Methods {
  files: [object, Files];
  jobs: [object, Job[]];
  submit: [{ request: Request; dump?: boolean; workbook?: boolean }, Job];
  cancel: [{ id: string }, Job[]];
  result: [{ id: string }, Result];
  ask: [{ request: Request }, Result];
}

/** Each promise is rejected with a Refusal, or another Error whose message is for the user. */
export interface Transport {
  call<Method extends keyof Methods>(
    method: Method,
    parameters: Methods[Method][0],
  ): Promise<Methods[Method][1]>;
  /** In a browser. Gives the file's path in the folder. */
  upload?(file: File): Promise<string>;
  /** In the app: copies files from the system's picker. */
  pick?(references: boolean): Promise<Added>;
  download(id: string, format: string): Promise<void>;
}

export function httpTransport(): Transport {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  async function send(
    path: string,
    query: Record<string, string>,
    init: RequestInit,
  ): Promise<Response> {
    const answer = await fetch(`${path}?${new URLSearchParams(query).toString()}`, {
      ...init,
      headers: { "X-Token": token },
    }).catch(() => {
      throw new Error(
        t(
          "The server does not answer. Start nngauge serve again, and open the address that it prints.",
        ),
      );
    });
    if (answer.ok) return answer;
    const unexplained = () => ({ error: `HTTP ${answer.status} ${answer.statusText}` });
    throw new Refusal((await answer.json().catch(unexplained)) as RefusalJson);
  }
  return {
    async call(method, parameters) {
      const body = new Blob([JSON.stringify({ method, ...parameters })], {
        type: "application/json",
      });
      return (await (await send("/api/call", {}, { method: "POST", body })).json()) as never;
    },
    async upload(file) {
      const answer = await send("/api/upload", { name: file.name }, { method: "PUT", body: file });
      return ((await answer.json()) as { path: string }).path;
    },
    async download(id, format) {
      const answer = await send("/api/download", { id, format }, {});
      const name = decodeURIComponent(
        answer.headers.get("Content-Disposition")?.split("''")[1] ?? id,
      );
      const address = URL.createObjectURL(await answer.blob());
      save(name, address);
      setTimeout(() => URL.revokeObjectURL(address), 60_000);
    },
  };
}
