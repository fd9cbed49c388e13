// Names the seats of the file that is chosen, so that the importer can tick their own. The server checks the file.

const box = document.getElementById("own-seats");
const chooser = document.getElementById("file");
const options = [...box.querySelectorAll("[data-seat]")];
const none = box.querySelector('[value="none"]');
const ABOUT_SEATS = /^\{\s*"people"|"type":\s*"(GameCreated|SeatChanged|Imported)"/;

// For each seat, the last person who played it, if any did.
function playersIn(text) {
  let names = {};
  let players = [];
  for (const line of text.split(/[\r\n]+/).filter((one) => ABOUT_SEATS.test(one))) {
    const { people, record } = JSON.parse(line);
    const entry = record?.entry;
    if (people) names = people;
    if (entry?.seats) players = entry.seats.map((seat, n) => entry.played_by?.[n] ?? seat.player ?? players[n]);
    if (entry?.type === "SeatChanged") players[entry.seat] = entry.to.player ?? players[entry.seat];
  }
  return players.map((id) => id && { id, name: names[id] ?? "Somebody" });
}

async function read(file) {
  try {
    return playersIn(await file.text());
  } catch {
    return [];
  }
}

async function offerSeats() {
  const [file] = chooser.files;
  box.hidden = !file;
  if (!file || file.size > Number(chooser.dataset.mostBytes)) return;
  const players = await read(file);
  if (file !== chooser.files[0]) return;
  const people = new Set(players.filter(Boolean).map(({ id }) => id));
  const me = (box.dataset.visitor || chooser.form.elements.name?.value || "").trim().toLowerCase();
  options.forEach((option, seat) => {
    const player = players[seat];
    option.hidden = players.length > 0 && !player;
    option.querySelector("small").textContent = player?.name ?? "";
    option.querySelector("input").checked = Boolean(player) && (people.size === 1 || player.name.toLowerCase() === me);
  });
  none.checked = false;
  box.hidden = players.length > 0 && people.size === 0;
  box.dataset.mustAnswer = people.size > 1 ? "yes" : "";
  insist();
}

function insist() {
  const unanswered = box.dataset.mustAnswer && !box.querySelector(":checked");
  none.setCustomValidity(unanswered ? "Tick the seats that were yours, or “None”." : "");
}

box.addEventListener("change", ({ target }) => {
  const excluded = target === none ? options.map((option) => option.querySelector("input")) : [none];
  for (const input of excluded) input.checked = false;
  insist();
});
chooser.addEventListener("change", offerSeats);
offerSeats();
