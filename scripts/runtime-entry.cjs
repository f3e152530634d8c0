/** Stands in dist/ for the package onnxruntime-node: the native runtime if there is one, and otherwise WebAssembly. */
/* eslint-disable @typescript-eslint/no-require-imports -- It is loaded as CommonJS, and loads one of two. */
const { existsSync } = require("node:fs");
const { join } = require("node:path");

const isNative = existsSync(join(__dirname, "bin", "napi-v6", process.platform, process.arch));
module.exports = isNative ? require("./dist") : require("onnxruntime-web");
