// boardgame.io's side of benchmarks/moving.py. Its game is a trivial one, so that its rules cost it nothing.
//   node peer.js serve PORT FOLDER   runs the server
//   node peer.js play PORT           reads a count of moves a line, makes them, and prints each one's milliseconds
const http = require("node:http");
const readline = require("node:readline");

const [role, port, dir] = process.argv.slice(2);
const game = {
  name: "tally",
  setup: () => ({ scores: [0, 0] }),
  turn: { maxMoves: 1 },
  moves: { add: ({ G, playerID, random }) => void (G.scores[playerID] += random.D6()) },
};

function serve() {
  const { Server, FlatFile } = require("boardgame.io/server");
  // It has no setting for the address to listen on.
  const listen = http.Server.prototype.listen;
  http.Server.prototype.listen = function (port, ready) {
    return listen.call(this, port, "127.0.0.1", ready);
  };
  const db = new FlatFile({ dir, writeQueue: false });
  // FlatFile does not pass that option on to its store.
  db.connect = () => db.games.init({ dir, writeQueue: false });
  Server({ games: [game], db, origins: false }).run(Number(port), () => console.log("ready"));
}

async function play() {
  const socket = require("socket.io-client").io(`http://127.0.0.1:${port}/tally`, { transports: ["websocket"] });
  const next = (...names) => new Promise((resolve) => names.forEach((name) => socket.once(name, resolve)));
  socket.emit("sync", "match", "0", undefined, 2);
  await next("sync");
  let made = 0;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const taken = [];
    for (let left = Number(line); left > 0; left--, made++) {
      const playerID = String(made % 2);
      const started = performance.now();
      socket.emit("update", { type: "MAKE_MOVE", payload: { type: "add", args: [], playerID } }, made, "match", playerID);
      await next("update");
      taken.push(performance.now() - started);
    }
    console.log(JSON.stringify(taken));
  }
  socket.close();
}

role === "serve" ? serve() : play();
