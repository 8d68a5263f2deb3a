// An exercise's editor and buttons. The learner's code runs in a worker, which Stop can end.
const INDENT = "    ";

for (const exercise of document.querySelectorAll("[data-exercise]")) {
  const editor = exercise.querySelector("textarea");
  remember(editor, `textabs_ref:${location.pathname}:${exercise.dataset.exercise}`);
  numberLines(editor, exercise.querySelector(".numbers"));
  indentByKeys(editor);
  connectButtons(exercise, editor);
}

function remember(editor, key) {
  try {
    editor.value = localStorage.getItem(key) ?? editor.value;
    editor.addEventListener("input", () => localStorage.setItem(key, editor.value));
  } catch {
    // A browser that forbids storage can still mark.
  }
}

function numberLines(editor, margin) {
  const update = () => {
    editor.rows = Math.max(editor.value.split("\n").length + 1, 10);
    margin.textContent = editor.value.split("\n").map((_, i) => i + 1).join("\n");
  };
  editor.addEventListener("input", update);
  update();
}

// Put text in place of the selection, as typing would. Only execCommand can be undone.
function type(editor, text) {
  editor.focus();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

// Tab indents only after typing or a click, so a reader who tabs through the page passes by.
function indentByKeys(editor) {
  let editing = false;
  editor.addEventListener("input", () => (editing = true));
  editor.addEventListener("click", () => (editing = true));
  editor.addEventListener("blur", () => (editing = false));
  editor.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1);
    if (event.key === "Escape") {
      editing = false;
    } else if (event.key === "Enter") {
      event.preventDefault();
      type(editor, "\n" + line.match(/^ */)[0] + (/^[^#]*: *$/.test(line) ? INDENT : ""));
    } else if (event.key === "Tab" && editing) {
      event.preventDefault();
      shiftLines(editor, editor.selectionStart - line.length, event.shiftKey);
    }
  });
}

// Move the lines that the selection touches. The first of them starts at `start`.
function shiftLines(editor, start, outwards) {
  const { selectionStart, selectionEnd, value } = editor;
  const last = Math.max(selectionStart, selectionEnd - 1);
  const end = (value + "\n").indexOf("\n", last);
  const lines = value.slice(start, end);
  const moved = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
  if (moved === lines) return;
  editor.setSelectionRange(start, end);
  type(editor, moved);
  const caret = Math.max(start, selectionEnd + moved.length - lines.length);
  editor.setSelectionRange(selectionStart === selectionEnd ? caret : start, caret);
}

function connectButtons(exercise, editor) {
  const { mark, stop, reset } = exercise.querySelector(".controls").children;
  let worker = null;

  function show({ state, text }) {
    const busy = state === "loading" || state === "running";
    const focused = document.activeElement;
    exercise.dataset.state = state;
    exercise.querySelector("[role=status]").textContent = text;
    mark.disabled = busy;
    stop.disabled = !busy;
    if (focused === mark || focused === stop) (busy ? stop : mark).focus({ preventScroll: true });
  }

  function end(state, text) {
    worker?.terminate();
    worker = null;
    show({ state, text });
  }

  function start() {
    const failed = (why) => end("failed", `Python gave up. Mark again to restart it.\n\n${why}`);
    worker = new Worker(new URL("marker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (data.state === "failed" ? failed(data.text) : show(data));
    worker.onerror = (event) => failed(event.message ?? "Its files did not load.");
    show({ state: "loading", text: "Loading Python into this page…" });
  }

  mark.onclick = () => {
    if (worker) show({ state: "running", text: "Marking…" });
    else start();
    worker.postMessage({ name: exercise.dataset.exercise, source: editor.value });
  };
  stop.onclick = () => end("stopped", "Stopped. Is there a loop that never ends?");
  reset.onclick = () => {
    if (!confirm("Replace your code with the starter?")) return;
    editor.select();
    type(editor, editor.defaultValue);
  };
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) mark.click();
  });
  mark.parentElement.hidden = false;
}
