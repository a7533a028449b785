// Runs a JavaScript program as `node` would, but for what golfers expect of V8's shell, which
// code.golf uses: `print`, `write` and `readline` exist, and `arguments` is the command line.
// A browser's `alert` and `prompt` write and read a line too.
"use strict";
const fs = require("fs");
const Module = require("module");
const vm = require("vm");

// They are inherited, so that an answer can bind these names as if they were free.
function defineShell() {
  const { process, String } = globalThis;
  const write = (...items) => void process.stdout.write(items.map(String).join(" "));
  const print = (...items) => write(items.map(String).join(" ") + "\n");
  let lines;
  function readline() {
    lines ??= (fs.readFileSync(0, "utf8").match(/[^\n]*\n|[^\n]+/g) ?? []).reverse();
    return lines.pop()?.replace(/\n$/, "");
  }
  const alert = (item = "") => print(item);
  const prompt = () => readline() ?? null;
  Object.assign(Object.getPrototypeOf(globalThis), { write, print, readline, alert, prompt });
}

// The program as a function: of a script, or else of an ES module. Throws if it is neither.
function compile(source, filename) {
  const importModuleDynamically = (name) => import(name);
  try {
    return vm.compileFunction(source, [], { filename, importModuleDynamically });
  } catch (scriptError) {
    try {
      new vm.SourceTextModule(source);
    } catch {
      throw scriptError;
    }
    const named = `${source}\n//# sourceURL=${filename}`;
    return (...args) => {
      globalThis.arguments = args;
      return import(`data:text/javascript,${encodeURIComponent(named)}`);
    };
  }
}

function run() {
  process.argv.splice(1, 1);
  const [, file, ...args] = process.argv;
  const main = (process.mainModule = Object.assign(new Module("."), { filename: file }));
  const [exports, __dirname] = [main.exports, require("path").dirname(file)];
  const own = { module: main, exports, require: Module.createRequire(file), __filename: file };
  Object.assign(globalThis, own, { __dirname });
  defineShell();
  compile(fs.readFileSync(file, "utf8"), file).apply(exports, args);
}

module.exports = { compile, defineShell };
if (require.main === module) run();
