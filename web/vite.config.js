import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

// One file with a classic inline script: ArkWeb and file:// pages can load nothing else.
const onePage = {
  name: "one-page",
  enforce: "post",
  generateBundle(_, bundle) {
    // Either of these would end the script element early.
    const script = bundle["page.js"].code.replace(/<(\/script|!--)/gi, "\\x3c$1");
    const parts = { style: bundle["page.css"].source, script };
    const frame = readFileSync("src/page.html", "utf8");
    for (const name of Object.keys(bundle)) delete bundle[name];
    const source = frame.replace(/\/\*(style|script)\*\//g, (_, part) => parts[part]);
    this.emitFile({ type: "asset", fileName: "page.html", source });
  },
};

export default defineConfig({
  plugins: [onePage],
  define: { "process.env.NODE_ENV": '"production"' },
  build: {
    target: "chrome114",
    emptyOutDir: false,
    reportCompressedSize: false,
    lib: {
      entry: "src/main.tsx",
      name: "nngauge",
      formats: ["iife"],
      fileName: () => "page.js",
      cssFileName: "page",
    },
  },
});
