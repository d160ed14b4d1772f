// Does what the word on its input says.
const down = (n) => (n === 0 ? 0 : down(n - 1) + 1);

function fill(kept, made) {
  const blocks = [];
  for (let i = 0; i < made; i++) blocks[i % kept] = new Array(1 << 17).fill(1);
}

const word = require("fs").readFileSync("/dev/stdin", "utf8").trim();
while (word === "spin");
if (word === "hog") fill(400, 400);
if (word === "churn") fill(48, 400);
if (word === "deep") down(200000);
if (word === "flood") console.log("x".repeat(4 << 20));
if (word === "index") console.log([[1], [2]][word.length][0]);
if (word === "exit") process.exit(3);
console.log("done");
