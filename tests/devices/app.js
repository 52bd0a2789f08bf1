// Stands in for HarmonyOS: runs the app's real ArkTS and Node-API module, with doubles of the kits.
// `node app.js DEVICE ROLE [SOCKET]`. On the socket, each line is a message of the page.
import { readFileSync } from "node:fs";
import files from "node:fs/promises";
import { createRequire } from "node:module";
import { Socket } from "node:net";
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { setInterval } from "node:timers";

const root = join(import.meta.dirname, "../..");
const ts = createRequire(join(root, "tools/arkts/"))("ohos-typescript");
const [device, role, socket] = process.argv.slice(2);
const entry = join(device, "sandbox/data/storage/el2/base/haps/entry");
const native = { exports: {} };
process.dlopen(native, join(device, "app/libs/libentry.so"));

// A URI is no path, so only fileIo can open it. The test says what the user picks.
const uri = (path) => `file://docs${encodeURI(path)}`;
const handles = new Map();
const modules = {
  "libentry.so": { default: native.exports },
  "@kit.AbilityKit": {
    UIAbility: class {
      context = {
        filesDir: join(entry, "files"),
        tempDir: join(entry, "temp"),
        resourceDir: join(device, "app/resfile"),
      };
    },
  },
  "@kit.CoreFileKit": {
    picker: {
      DocumentSelectOptions: class {},
      DocumentSaveOptions: class {},
      DocumentViewPicker: class {
        select = async () => JSON.parse(await files.readFile(join(device, "picked.json"))).map(uri);
        save = async ({ newFileNames: [name] }) => {
          await files.writeFile(join(device, name), "");
          return [uri(join(device, name))];
        };
      },
    },
    fileIo: {
      OpenMode: { READ_ONLY: 0, WRITE_ONLY: 1, TRUNC: 0o1000 },
      async open(address, mode) {
        const path = decodeURI(address.slice(uri("").length));
        const handle = await files.open(path, mode);
        handles.set(handle.fd, handle);
        return { fd: handle.fd, name: basename(path) };
      },
      close: ({ fd }) => handles.get(fd).close(),
      copyFile: async (path, fd) => handles.get(fd).writeFile(await files.readFile(path)),
      unlink: files.unlink,
    },
  },
};

function load(name) {
  if (!modules[name]) {
    const source = readFileSync(`${name}.ets`, "utf8");
    const code = ts.transpile(source, { module: "commonjs", target: "es2021" });
    const require = (other) => load(other.startsWith(".") ? join(dirname(name), other) : other);
    new Function("exports", "require", code)((modules[name] = {}), require);
  }
  return modules[name];
}

const ets = join(root, "harmony/entry/src/main/ets");
const ability = new (load(join(ets, "entryability/EntryAbility")).default)();
ability.onCreate({ parameters: { role } });
await ability.onWindowStageCreate({
  loadContent: (page) => files.access(join(ets, `${page}.ets`)),
  getMainWindowSync: () => ({
    setWindowKeepScreenOn: (on) => files.writeFile(join(device, "screen"), String(on)),
  }),
});

if (socket) {
  const page = new Socket({ fd: Number(socket) });
  const { Bridge } = load(join(ets, "bridge/Bridge"));
  for await (const line of createInterface({ input: page }))
    page.write(`${await Bridge.current.send(line)}\n`);
} else {
  setInterval(() => {}, 60_000);
}
