// Keeps the screen on, with a wake lock where that works and a playing video where it does not.

export function createWakefulness() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  /** @type {HTMLVideoElement | undefined} */
  let video;
  let isWanted = false;
  let isAsking = false;
  let usesVideo = false;

  async function apply() {
    const isDue = isWanted && !document.hidden;
    if (isDue && usesVideo) video?.play().catch(() => {});
    else video?.pause();
    if (!isDue) return lock?.release();
    if (isAsking || (lock && !lock.released)) return;
    isAsking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    isAsking = false;
  }

  /** It must have a sound track, and be unmuted. */
  function silentVideo() {
    const src = new URL("./silence.mp4", import.meta.url).href;
    const made = Object.assign(document.createElement("video"), { src, playsInline: true });
    // An iPhone lets the screen sleep under a video that loops, so it is rewound by hand.
    made.ontimeupdate = () => {
      if (made.currentTime > made.duration / 2) made.currentTime = 0;
    };
    made.onended = apply;
    return made;
  }

  // The lock is dropped whenever the page is hidden, and WebKit grants one only after a tap.
  addEventListener("visibilitychange", apply);
  addEventListener("click", apply);

  return {
    /** Plain HTTP has no lock, and in an iPhone's home-screen app before iOS 18.4 it does nothing. */
    needsVideo: !navigator.wakeLock || Boolean(Reflect.get(navigator, "standalone")),
    /** @param {boolean} wanted */
    stayAwake(wanted) {
      if (wanted === isWanted) return;
      isWanted = wanted;
      apply();
    },
    /** Call it from a tap, or the video may not start. @param {boolean} isOn */
    useVideo(isOn) {
      video ??= silentVideo();
      usesVideo = isOn;
      apply();
    },
  };
}
