// Type-checks the app's ArkTS against OpenHarmony's declarations, and applies ArkTS's own rules.
// `node tools/arkts/check.js [SDK]`; SDK has api/, kits/ and component/, as the real one's ets/ has.
import console from "node:console";
import { globSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import ts from "ohos-typescript";

const here = import.meta.dirname;
const sdk = process.argv[2] ?? join(here, "node_modules/@arkts/declarations/dist");
const main = join(here, "../../harmony/entry/src/main");
const sources = globSync(join(main, "ets/**/*.ets"));

const paths = { "libentry.so": [join(main, "cpp/types/libentry/index.d.ts")] };
for (const file of globSync(join(sdk, "{api,arkts,kits}/@*.d.{ts,ets}"))) {
  paths[basename(file).replace(/\.d\.e?ts$/, "")] = [file];
}
const options = {
  target: ts.ScriptTarget.ES2021,
  module: ts.ModuleKind.ES2020,
  moduleResolution: ts.ModuleResolutionKind.NodeJs,
  lib: ["lib.es2021.d.ts"],
  types: [],
  baseUrl: sdk,
  paths,
  strict: true,
  skipLibCheck: true,
  allowSyntheticDefaultImports: true,
  experimentalDecorators: true,
  needDoArkTsLinter: true,
  incremental: true,
  tsBuildInfoFile: "unused",
  noEmit: true,
  ets: {
    render: { method: ["build"], decorator: ["Builder"] },
    components: ["Stack", "Text", "Web"],
    libs: [],
    extend: { decorator: [], components: [] },
    styles: { decorator: "Styles", component: {}, property: "" },
    customComponent: "CustomComponent",
    propertyDecorators: [],
    emitDecorators: [],
    syntaxComponents: { paramsUICallback: [], attrUICallback: [] },
  },
};
const rootNames = [...sources, ...globSync(join(sdk, "component/*.d.ts"))];
const builder = ts.createIncrementalProgramForArkTs({ rootNames, options });
const program = builder.getProgram();
const findings = sources.flatMap((name) => {
  const file = program.getSourceFile(name);
  return [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
    ...ts.ArkTSLinter_1_1.runArkTSLinter(builder, file, () => {}),
  ];
});
const host = {
  getCanonicalFileName: String,
  getCurrentDirectory: process.cwd,
  getNewLine: () => "\n",
};
if (findings.length > 0) console.error(ts.formatDiagnostics(findings, host));
process.exit(findings.length > 0 ? 1 : 0);
