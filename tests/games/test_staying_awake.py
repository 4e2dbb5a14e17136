from tests.support import reference

# A headless browser has no screen to keep awake. This stand-in wants a tap, as WebKit does.
WAKE_LOCK = """Object.assign(window, { locks: 0, refusals: 0, wasTapped: false });
addEventListener("click", () => { wasTapped = true; }, true);
navigator.wakeLock.request = async () => {
  if (!wasTapped) throw new DOMException(String(refusals++), "NotAllowedError");
  locks += 1;
  return { released: false, release() { locks -= !this.released; this.released = true; } };
}"""

NOTE_THE_VIDEO = """const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () { window.video = this; return play.call(this); }"""


def test_the_screen_stays_on_from_the_first_tap_to_the_result(new_phone, group):
    game = group.play(group.start(), reference.ROUNDS[:4])
    phone = new_phone(group.keeper_key, secure=True, service_workers="block")
    phone.context.add_init_script(WAKE_LOCK)
    phone.open(game["url"]).wait_until("refusals === 1 && locks === 0")
    phone.tap(6)
    phone.wait_until("locks === 1")
    phone.lock()
    phone.wait_until("locks === 0")
    phone.unlock()
    phone.wait_until("locks === 1")
    phone.tap(3, 2)
    phone.save()
    phone.wait_until("locks === 0")


def test_on_plain_http_a_silent_video_is_offered_instead(phone, group):
    phone.open(group.start()["url"]).page.evaluate(f"() => {{ {NOTE_THE_VIDEO} }}")
    phone.menu("More", "Try to keep the screen on")
    phone.wait_until("window.video?.currentTime > 0 && !video.loop && !video.muted")
    phone.page.evaluate("video.playbackRate = 4; video.onseeked = () => { window.rewound = true; }")
    phone.wait_until("window.rewound && !video.paused")
    phone.pick("Let the screen go off")
    assert phone.page.evaluate("video.paused")
