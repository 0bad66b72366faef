"use strict";

const tokens = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
let position = 0;
const next = () => tokens[position++];

const n = Number(next());
console.log(String(n));
