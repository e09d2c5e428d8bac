// MicroPython on the far end of a serial port.
// Usage: node board.js PORT_FD FLASH_FOLDER. Each line on stdin is Python for the bench, answered by a line on stdout.
import fs from "node:fs";
import path from "node:path";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

const [port, flash] = [Number(process.argv[2]), process.argv[3]];
const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
let incoming = [], outgoing = [], typed = "";

function take(fd) {
  const buffer = Buffer.alloc(4096);
  try {
    const length = fs.readSync(fd, buffer);
    if (!length && fd === 0) process.exit();
    return buffer.subarray(0, length);
  } catch (error) {
    return Buffer.alloc(0);
  }
}

function exchange() {
  incoming.push(...take(port));
  try {
    if (outgoing.length) outgoing.splice(0, fs.writeSync(port, Buffer.from(outgoing)));
  } catch (error) {} // the host is not reading
}

async function boot() {
  const python = await loadMicroPython({
    linebuffer: false,
    stdin: () => incoming.shift() ?? null,
    stdout: (bytes) => outgoing.push(...bytes),
    stderr: (bytes) => fs.writeSync(2, bytes),
  });
  for (const [from, to] of [[flash, "/flash"], [path.dirname(process.argv[1]), "/lib"]]) {
    python.FS.mkdirTree(to);
    for (const name of fs.readdirSync(from).filter((name) => to === "/flash" || name.endsWith(".py")))
      python.FS.writeFile(`${to}/${name}`, fs.readFileSync(path.join(from, name)));
  }
  python.FS.chdir("/flash");
  python.registerJsModule("wire", {
    exchange,
    pause,
    clock: () => performance.now(),
    waiting: () => incoming.length,
    backlog: () => outgoing.length,
    answer: (text) => void fs.writeSync(1, `${text}\n`),
    request() {
      typed += take(0);
      const end = typed.indexOf("\n"), line = typed.slice(0, end + 1);
      typed = typed.slice(end + 1);
      return line;
    },
  });
  return python;
}

process.stdin; // which makes descriptor 0 non-blocking
for (;;) {
  const python = await boot();
  python.runPython("import bench; bench.power_up()");
  if (!python.pyimport("bench").resetting) python.replInit();
  while (!python.pyimport("bench").resetting) {
    exchange();
    take(0);
    while (incoming.length) {
      // A board's own start-up code does these two: it may decline raw paste, and it carries out a soft reset.
      if (incoming[0] === 5 && incoming.length >= 3) {
        incoming.splice(0, 3);
        outgoing.push(...Buffer.from("R\0"));
      } else if (python.replProcessChar(incoming.shift())) {
        outgoing.push(...Buffer.from("MPY: soft reboot\r\n"));
        python.replInit();
      }
    }
    pause(1);
  }
  exchange();
  for (const name of fs.readdirSync(flash)) fs.rmSync(path.join(flash, name));
  for (const name of python.FS.readdir("/flash").filter((name) => name[0] !== "."))
    fs.writeFileSync(path.join(flash, name), python.FS.readFile(`/flash/${name}`));
}
