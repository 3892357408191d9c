# The two classic modes, for setups that already use their colour codes. New emoji need neither.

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
