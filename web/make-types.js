// Writes the page's types from the Result's schema. tools/lint.sh runs it before tsc.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

// The schema requires few keys, as an older file may lack some. The page always gets its Result
// from this release, which writes them all.
const withAllKeys = (_, value) =>
  value?.type === "object" && value.properties
    ? { ...value, required: Object.keys(value.properties) }
    : value;

const here = import.meta.dirname;
const schema = JSON.parse(readFileSync(`${here}/../docs/result.schema.json`, "utf8"), withAllKeys);
const types = await compile({ ...schema, title: "AllKeys" }, "AllKeys", {
  additionalProperties: false,
  bannerComment: "// Made by make-types.js from docs/result.schema.json.",
});
writeFileSync(`${here}/result-schema.d.ts`, types);
