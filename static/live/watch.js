// Follows an event stream, through lost connections and hidden tabs.

const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 30000;
// The server speaks every 20 seconds, so a connection this quiet has died without a word.
const SILENCE_MS = 50000;

/**
 * While the stream is refused or out of reach, it polls, ever less often.
 * @param {string} address
 * @param {() => (data: string) => void} onOpen Gives the handler of that connection's events.
 * @param {() => void} poll
 * @returns {() => void} Stops watching.
 */
export function watch(address, onOpen, poll) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let pause = FIRST_PAUSE_MS;

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  /** @param {number} ms */
  function openIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(open, ms);
  }

  function open() {
    close();
    // A browser allows six connections to a server, and hidden tabs would use them up.
    if (document.hidden) return;
    const onEvent = onOpen();
    source = new EventSource(address);
    source.addEventListener("pulse", () => openIn(SILENCE_MS));
    source.onmessage = ({ data }) => {
      pause = FIRST_PAUSE_MS;
      openIn(SILENCE_MS);
      onEvent(data);
    };
    source.onerror = () => {
      close();
      // Unevenly, so that all who lost the server together do not return together.
      openIn(pause * (1 - Math.random() / 3));
      pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS);
      poll();
    };
    openIn(SILENCE_MS);
  }

  const listening = new AbortController();
  for (const type of ["visibilitychange", "online"]) addEventListener(type, open, listening);
  open();
  return () => {
    listening.abort();
    close();
  };
}
