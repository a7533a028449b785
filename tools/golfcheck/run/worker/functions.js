// A host for JavaScript: loads a file, says whether it is a function, and calls that in batches.
// It speaks as functions.py does, except that requests come as tagged JSON too.
"use strict";
(() => {
  const fs = require("fs");
  const program = require("./program.js");
  const finder = require("./finder.js");
  const [REQUESTS, REPLIES, PROGRESS] = [100, 101, 102];
  const [SLICE_MS, MAX_REPLY, MAX_DEPTH] = [50, 40 * 2 ** 20, 200];
  const TOO_MUCH = '{"stopped":["output_limit","",""]}';
  const PLAIN_PARAMETERS = /^[\w$]+\s*=>|^[^(]*\([\w$,\s]*\)/;
  // Sloppy code may assign to any global, so keep our own hold on those that we need.
  const { Array, BigInt, Buffer, Date, JSON, Map, Object, Set, String, Symbol, process } = globalThis;
  const [quote, exit] = [JSON.stringify, process.reallyExit.bind(process)];

  function read(size) {
    const buffer = Buffer.alloc(size);
    for (let at = 0; at < size; ) {
      const count = fs.readSync(REQUESTS, buffer, at, size - at, null);
      if (!count) exit(0);
      at += count;
    }
    return buffer;
  }

  const UNTAG = {
    int: (hex) => (hex[0] === "-" ? -BigInt("0x" + hex.slice(1)) : BigInt("0x" + hex)),
    float: Number,
    rows: (hex) => {
      const rows = Buffer.from(hex, "hex").toString("latin1").split("\xff"); // see reduce.py
      return rows.map((row) => [...Buffer.from(row, "latin1")]);
    },
    tuple: (items) => items,
    set: (items) => new Set(items),
    dict: ([keys, values]) => Object.fromEntries(keys.map((key, at) => [key, values[at]])),
    bytes: (text) => Buffer.from(text, "latin1"),
    complex: (parts) => parts,
    reduced: ([, integer]) => BigInt(integer), // the one subclass that is sent: see Big in values.py
  };

  function untagged(tree) {
    if (Array.isArray(tree)) return tree.map(untagged);
    if (tree === null || typeof tree !== "object") return tree;
    const [[tag, content]] = Object.entries(tree);
    return UNTAG[tag](untagged(content));
  }

  const receive = () => untagged(JSON.parse(read(read(8).readUInt32LE(4))));

  function reply(outcomes) {
    const frame = Buffer.from(`golf....[[${outcomes.join(",")}],true]`);
    if (frame.length > MAX_REPLY) {
      return reply(outcomes.length > 1 ? outcomes.slice(0, outcomes.length >> 1) : [TOO_MUCH]);
    }
    frame.writeUInt32LE(frame.length - 8, 4);
    for (let at = 0; at < frame.length; ) at += fs.writeSync(REPLIES, frame, at);
  }

  function reduced(value, limit) {
    let room = limit;
    const spend = (size) => {
      if ((room -= size) < 0) throw TOO_MUCH;
    };
    function items(values, depth) {
      const trees = [];
      for (const item of values) {
        spend(2);
        trees.push(tree(item, depth + 1));
      }
      return `[${trees.join(",")}]`;
    }
    function tree(value, depth) {
      if (value === null || value === undefined) return "null";
      if (typeof value === "number" || typeof value === "boolean") {
        // Past 2^53 the shortest digits, read as an integer, would be another number.
        return value >= 2 ** 53 || value <= -(2 ** 53) ? value.toExponential() : String(value);
      }
      if (typeof value === "bigint") return `{"int":"${value.toString(16)}"}`;
      if (typeof value === "string") return spend(value.length), quote(value);
      if (typeof value === "object" && depth <= MAX_DEPTH) {
        const pairs = (keys, values) => `{"dict":[${items(keys, depth)},${items(values, depth)}]}`;
        if (Array.isArray(value)) return items(value, depth);
        if (value instanceof Set) return `{"set":${items(value, depth)}}`;
        if (value instanceof Map) return pairs(value.keys(), value.values());
        if (value[Symbol.iterator]) return `{"reduced":["iterator",${items(value, depth)},false]}`;
        if ([null, Object.prototype].includes(Object.getPrototypeOf(value))) {
          return pairs(Object.keys(value), Object.values(value));
        }
      }
      return `{"opaque":${quote(Object.prototype.toString.call(value))}}`;
    }
    return tree(value, 0);
  }

  function describe(error) {
    const names = [String(error?.name ?? "Error"), "Exception"];
    const trace = String(error?.stack ?? "").split("\n");
    const own = trace.filter((line) => !line.includes(__filename) && !/^ +at .*node:/.test(line));
    const shown = finder.unmarked(own.join("\n")).slice(-20000);
    return [names, String(error?.message ?? error).slice(0, 2000), shown];
  }

  function takePrinted() {
    const buffer = Buffer.alloc(fs.fstatSync(1).size);
    if (buffer.length) {
      fs.readSync(1, buffer, 0, buffer.length, 0);
      fs.ftruncateSync(1, 0);
    }
    return buffer.toString("latin1");
  }

  // Calls back with the function if the file has one, and with what to tell the harness.
  function load(job, then) {
    const source = fs.readFileSync(job.source, "utf8");
    const varies = finder.mayVary(source);
    const report = (found, labels = [], error = null) => [found, varies, labels, error];
    let script;
    try {
      script = finder.compile(source, job.source);
    } catch (error) {
      try {
        program.compile(source, job.source); // it may `return` at its top level, or be a module
        return then(undefined, report("program"));
      } catch {
        return then(undefined, { stopped: ["error", "it does not compile", describe(error)[2]] });
      }
    }
    if (job.kind === "program") return then(undefined, report("program"));

    let opensStdin = false;
    const stdin = Object.getOwnPropertyDescriptor(process, "stdin").get;
    Object.defineProperty(process, "stdin", { get: () => ((opensStdin = true), stdin()) });
    process.argv = [process.argv[0], job.source, ...job.argv];
    const module = { exports: {} };
    Object.assign(globalThis, { require, module, exports: module.exports, __filename: job.source });
    program.defineShell();
    const builtIn = new Set(Object.getOwnPropertyNames(globalThis));
    const wait = setImmediate;
    let lastValue;
    try {
      lastValue = script.runInThisContext();
    } catch (error) {
      return then(undefined, report("raised", [], { raised: describe(error) }));
    }
    wait(() => {
      const read = fs.readFileSync(0).length < fs.fstatSync(0).size;
      const waits = process.getActiveResourcesInfo?.().includes("Timeout");
      const actsAsProgram = takePrinted() || read || opensStdin || waits;
      if (actsAsProgram && job.kind === null) return then(undefined, report("program"));
      const solves = job.module === "reference" && finder.functionNamed("solve");
      const entry = job.entry ?? (solves ? "solve" : null);
      const offered = entry
        ? [[entry, finder.functionNamed(entry)]]
        : finder.functions(source, builtIn, lastValue);
      const [label, answer] = offered.at(-1) ?? [];
      if (!answer) return then(undefined, report("nothing"));
      const others = offered.filter(([, item]) => item !== answer).map(([other]) => other);
      then(answer, report("function", [label, ...others]));
    });
  }

  // A call that fails by our doing. Such an error is not the answer's own, and so is no output.
  class Miscalled {
    constructor(cause) {
      this.outcome = quote({ stopped: ["error", `it cannot be called so: ${cause}`, ""] });
    }
  }

  // Whether its `length` counts all the arguments that it can see.
  function namesAllItTakes(answer) {
    const source = String(answer);
    return PLAIN_PARAMETERS.test(source) && !/\barguments\b|\[native code\]/.test(source);
  }

  function serve(job, answer) {
    const position = Buffer.alloc(4);
    const mostArguments = job.takes_all && namesAllItTakes(answer) ? answer.length : Infinity;

    function call(args) {
      if (args.length > mostArguments) throw new Miscalled("it has too few parameters");
      if (!job.curried || !args.length) return answer(...args);
      let value = answer;
      for (const arg of args) {
        if (typeof value !== "function") throw new Miscalled("it is not curried");
        value = value(arg);
      }
      return value;
    }

    function callOnceMore(value) {
      if (typeof value !== "function") throw new Miscalled("it returns no function");
      return value();
    }

    // The harness itself reads what an endless function prints, so that is left where it is.
    function printTerms() {
      try {
        for (const term of answer() ?? []) {
          fs.writeSync(1, `${typeof term === "object" ? quote(term) : term}\n`);
        }
        return "null";
      } catch (error) {
        return quote({ raised: describe(error) });
      }
    }

    function truthOf(value) {
      return typeof value === "function" ? '{"opaque":"<a function, not called>"}' : String(!!value);
    }

    function outcomeOf(args) {
      if (job.endless) return printTerms();
      let value, outcome, crash;
      try {
        value = call(args);
        if (job.passing === "empty_call") value = callOnceMore(value);
        if (job.output_in) value = job.output_in === "argument" ? args[0] : undefined;
        outcome = job.only_truth ? truthOf(value) : reduced(value, job.output);
      } catch (error) {
        value = false;
        if (error === TOO_MUCH) outcome = error;
        else if (error instanceof Miscalled) outcome = error.outcome;
        else {
          crash = describe(error);
          outcome = quote({ raised: crash });
        }
      }
      const text = takePrinted();
      if (text.length > job.output) return TOO_MUCH;
      if (text && crash && job.output_in === "nothing") {
        return quote({ printed: [text, 1, Buffer.from(crash[2]).toString("latin1")] });
      }
      const silent = value === undefined || value === null;
      return text && silent ? quote({ printed: [text, 0, ""] }) : outcome;
    }

    for (;;) {
      const outcomes = [];
      const inputs = receive();
      const until = Date.now() + SLICE_MS;
      for (const args of inputs) {
        position.writeUInt32LE(outcomes.length);
        fs.writeSync(PROGRESS, position, 0, 4, 0);
        outcomes.push(outcomeOf(args));
        if (Date.now() > until) break;
      }
      reply(outcomes);
    }
  }

  reply(['"ready"']);
  const job = receive();
  load(job, (answer, found) => {
    reply([quote(found)]);
    if (answer) serve(job, answer);
    exit(0);
  });
})();
