# The demo pack. Build it with `make demo`; the result lands in dist/ beside this file.
# Each entry under `animations` is one emoji: players type its name between colons, as in :wizard:.
# They need the permission emoji.gif.<name>, unless the entry says `permission: false`.
# Paths start from this file's folder. Indent with spaces, not tabs.

pack:
  name: emoji
  description: Animated emoji

animations:
  # Legacy sheets hold 4 frames. `g`, from 1 to 5, picks the pace.
  - name: fire
    g: 1
    gif: ../../assets/demo/fire.gif
  - name: water
    g: 2
    gif: ../../assets/demo/water.gif
  - name: lightning
    g: 3
    gif: ../../assets/demo/lightning.gif
  - name: heartbeat
    g: 4
    gif: ../../assets/demo/heartbeat.gif
  - name: rainbow
    g: 5
    gif: ../../assets/demo/rainbow.gif

  # Grid sheets (`g` from 6 to 50) hold 16 frames at the usual size.
  # A higher `speed` or `tier` plays faster: speed 12 at tier 3 is 10 frames a second.
  - name: fire16
    g: 6
    gif: ../../assets/demo/fire16.gif
    speed: 20
    tier: 3
  - name: water16
    g: 7
    gif: ../../assets/demo/water16.gif
    speed: 12
    tier: 3
  - name: rainbow16
    g: 8
    gif: ../../assets/demo/rainbow16.gif
    speed: 12
    tier: 3
  - name: heart16
    g: 11
    gif: ../../assets/demo/heart16.gif
    speed: 20
    tier: 3
  - name: wizard
    g: 20
    gif: ../../assets/demo/wizard.gif
    speed: 8
    tier: 3

  # Leave out `g`, `speed` and `tier`, and the emoji keeps its GIF's frames, timing and shape.
  # Start your own this way. This face waits, blinks and winks: its frames last from 40 to 1200 ms.
  - name: wink
    gif: ../../assets/demo/wink.gif

  # A wide picture stays wide.
  - name: gg
    gif: ../../assets/demo/gg.gif

  # A tall one stays tall. `height` is how big it shows; 11 is the usual, and fits a line of chat.
  - name: rocket
    gif: ../../assets/demo/rocket.gif
    height: 22

  # A large one for a hologram or a menu. `size` is the height of its frames in pixels.
  - name: portal
    gif: ../../assets/demo/portal.gif
    size: 120
    height: 60
