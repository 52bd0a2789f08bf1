// Between the page and the core. It adds what only ArkTS can do: the system's file pickers.
import { common } from "@kit.AbilityKit";
import { fileIo, picker } from "@kit.CoreFileKit";
import core from "libentry.so";

interface Message {
  method: string;
  role?: string;
  files?: string;
  temporary?: string;
  resources?: string;
  references?: boolean;
  fd?: number;
  name?: string;
  id?: string;
  format?: string;
}

interface Answer {
  value?: Object;
  error?: string;
  cause?: Object;
  refusals?: Answer[];
}

interface Exported {
  name: string;
  path: string;
}

async function ask(message: Message): Promise<Answer> {
  return JSON.parse(await core.call(JSON.stringify(message))) as Answer;
}

function refusal(error: Error): Answer {
  return { error: error.message };
}

export class Bridge {
  static current: Bridge;

  /** With "agent" it measures for a host, and shows no page. */
  readonly role: string;
  private context: common.UIAbilityContext;
  private started: Promise<Answer>;

  constructor(context: common.UIAbilityContext, role: string) {
    this.context = context;
    this.role = role;
    const start: Message = {
      method: "start",
      role: role,
      files: context.filesDir,
      temporary: context.tempDir,
      resources: context.resourceDir,
    };
    this.started = ask(start).catch(refusal);
  }

  /** The one method that the page can call. */
  async send(text: string): Promise<string> {
    try {
      const started = await this.started;
      if (started.error !== undefined) return JSON.stringify(started);
      const message = JSON.parse(text) as Message;
      if (message.method === "pick") return JSON.stringify(await this.pick(message.references === true));
      if (message.method === "save") return JSON.stringify(await this.save(message));
      return await core.call(text);
    } catch (error) {
      return JSON.stringify(refusal(error as Error));
    }
  }

  /** A file that is refused does not stop the others. */
  private async pick(references: boolean): Promise<Answer> {
    const options = new picker.DocumentSelectOptions();
    options.maxSelectNumber = 500;
    const paths: string[] = [];
    const refusals: Answer[] = [];
    for (const uri of await new picker.DocumentViewPicker(this.context).select(options)) {
      const taken = await this.take(uri, references).catch(refusal);
      if (taken.error === undefined) {
        paths.push(taken.value as string);
      } else {
        refusals.push(taken);
      }
    }
    return { value: paths, refusals: refusals };
  }

  private async take(uri: string, references: boolean): Promise<Answer> {
    const file = await fileIo.open(uri, fileIo.OpenMode.READ_ONLY);
    try {
      const take: Message = { method: "take", fd: file.fd, name: file.name, references: references };
      return await ask(take);
    } finally {
      await fileIo.close(file);
    }
  }

  private async save(message: Message): Promise<Answer> {
    const request: Message = { method: "export", id: message.id, format: message.format };
    const answer = await ask(request);
    if (answer.error !== undefined) return answer;
    const exported = answer.value as Exported;
    const options = new picker.DocumentSaveOptions();
    options.newFileNames = [exported.name];
    for (const uri of await new picker.DocumentViewPicker(this.context).save(options)) {
      const file = await fileIo.open(uri, fileIo.OpenMode.WRITE_ONLY | fileIo.OpenMode.TRUNC);
      try {
        await fileIo.copyFile(exported.path, file.fd);
      } finally {
        await fileIo.close(file);
      }
    }
    await fileIo.unlink(exported.path);
    return {};
  }
}
