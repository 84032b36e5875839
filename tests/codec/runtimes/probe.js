const form = {
  encode: text => new URLSearchParams({ a: text }).toString().slice(2),
  // Through a URL, since Node 20's own parser mangles raw text beside a bad escape.
  decode: text => new URLSearchParams("a=" + text.replace(/[^!-%'-~]/gu, encodeURIComponent)).get("a"),
};
for (const line of require("fs").readFileSync(0, "utf8").trim().split("\n")) {
  const [, direction, name, hex] = line.match(/(\w+):js\.(\w+) (.*)/);
  const run = name == "URLSearchParams" ? form[direction] : globalThis[name];
  let answer = "!";
  try { answer = Buffer.from(run(Buffer.from(hex, "hex").toString())).toString("hex") } catch {}
  console.log(answer);
}
