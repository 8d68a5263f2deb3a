// Reads a line of JSON for each formula, and answers with one. The argument is KaTeX's file.
const katex = require(process.argv[2]);

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [tex, displayMode] = JSON.parse(line);
  try {
    const html = katex.renderToString(tex, { displayMode, strict: false });
    console.log(JSON.stringify({ html }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message }));
  }
});
