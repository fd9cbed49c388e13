// Tells the server this browser's time zone. A page whose times were written before it knew is loaded again, once.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const cookie = `questlog-zone=${zone}`;
const isTold = () => document.cookie.split("; ").includes(cookie);

if (zone && !isTold()) {
  document.cookie = `${cookie}; path=/; max-age=${400 * 86400}; samesite=lax`;
  const { shownIn } = document.getElementById("time-zone").dataset;
  // With cookies switched off, the page would come back the same for ever.
  if (shownIn && shownIn !== zone && isTold()) location.reload();
}
