// A worker that runs the package in Pyodide, and marks each answer that it is sent.
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

const fail = (error) => postMessage({ state: "failed", text: String(error) });

async function bytes(response) {
  if (!response.ok) throw new Error(`${response.url} gave the status ${response.status}`);
  return response.arrayBuffer();
}

// The built-in needs the host to know the type of a .wasm file. And when it fails, Pyodide waits
// for ever without a word.
WebAssembly.instantiateStreaming = async (response, imports) => {
  try {
    return await WebAssembly.instantiate(await bytes(await response), imports);
  } catch (error) {
    fail(error);
    throw error;
  }
};

async function load() {
  const [python, archive] = await Promise.all([
    loadPyodide({ indexURL: new URL("pyodide/", import.meta.url).href, createPyodideModule }),
    fetch(new URL("textabs_ref.zip", import.meta.url)).then(bytes),
  ]);
  python.setStdin({ error: true });
  python.unpackArchive(archive, "zip");
  return python.pyimport("textabs_ref.lesson").mark;
}

const loaded = load();

onmessage = async ({ data: { name, source } }) => {
  try {
    const mark = await loaded;
    postMessage({ state: "running", text: "Marking…" });
    const marking = mark(name, source);
    postMessage({ state: marking.right ? "right" : "wrong", text: marking.text });
    marking.destroy();
  } catch (error) {
    fail(error);
  }
};
