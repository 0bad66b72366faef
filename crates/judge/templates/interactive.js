"use strict";

const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const readLine = async () => (await lines.next()).value;

async function main() {
    const n = Number(await readLine());
    console.log(`! ${n}`);
}

main().then(() => process.stdin.destroy());
