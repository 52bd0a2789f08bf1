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
}

interface Exported {
  name: string;
  path: string;
}

async function ask(message: Message): Promise<Object | undefined> {
  const answer = JSON.parse(await core.call(JSON.stringify(message))) as Answer;
  if (answer.error !== undefined) throw new Error(answer.error);
  return answer.value;
}

export class Bridge {
  static current: Bridge;

  /** With "agent" it measures for a host, and shows no page. */
  readonly role: string;
  private context: common.UIAbilityContext;
  private failure: Promise<string>;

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
    this.failure = ask(start).then(
      () => "",
      (error: Error) => error.message,
    );
  }

  /** The one method that the page can call. */
  async send(text: string): Promise<string> {
    const answer: Answer = {};
    try {
      const failure = await this.failure;
      if (failure !== "") throw new Error(failure);
      const message = JSON.parse(text) as Message;
      if (message.method === "pick") {
        answer.value = await this.pick(message.references === true);
      } else if (message.method === "save") {
        await this.save(message);
      } else {
        return await core.call(text);
      }
    } catch (error) {
      answer.error = (error as Error).message;
    }
    return JSON.stringify(answer);
  }

  private async pick(references: boolean): Promise<string[]> {
    const options = new picker.DocumentSelectOptions();
    options.maxSelectNumber = 500;
    const paths: string[] = [];
    for (const uri of await new picker.DocumentViewPicker(this.context).select(options)) {
      const file = await fileIo.open(uri, fileIo.OpenMode.READ_ONLY);
      try {
        const take: Message = { method: "take", fd: file.fd, name: file.name, references: references };
        paths.push((await ask(take)) as string);
      } finally {
        await fileIo.close(file);
      }
    }
    return paths;
  }

  private async save(message: Message): Promise<void> {
    const request: Message = { method: "export", id: message.id, format: message.format };
    const exported = (await ask(request)) as Exported;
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
  }
}
