# The demo pack. Build it with `make demo`; the result lands in dist/ beside this file.
# Paths start from this file's folder. Indent with spaces, not tabs.

pack:
  name: emoji
  description: Animated emoji

defaults:
  # Every player may type the emoji. Rank tags stay closed to them.
  permission: false

animations:
  # Each entry is one emoji. Players type its name between colons, as in :wizard:.
  # It keeps its GIF's frames, timing and shape, and fits a line of chat.
  - {name: wizard, gif: ../../assets/demo/wizard.gif}
  - {name: wink, gif: ../../assets/demo/wink.gif}
  - {name: fire, gif: ../../assets/demo/fire16.gif}
  - {name: heartbeat, gif: ../../assets/demo/heart16.gif}
  - {name: water, gif: ../../assets/demo/water16.gif}
  - {name: rainbow, gif: ../../assets/demo/rainbow16.gif}
  - {name: gg, gif: ../../assets/demo/gg.gif}

  # Rank tags need no picture. Nobody types them: you paste them into a prefix.
  - {text: OWNER, plate: "#aa0000", effect: shine}
  - {text: LEGEND, plate: "#7a3ce0", effect: rainbow}
  - {text: VIP+, plate: ["#ffd84a", "#ff9d1e"], effect: [shine, bounce]}

  # An effect also moves a still. `order` picks one frame of this GIF.
  - {name: party, gif: ../../assets/demo/wink.gif, order: 0, effect: [rainbow, bounce]}

  # `height` is how big it shows; 11 is the usual.
  - {name: rocket, gif: ../../assets/demo/rocket.gif, height: 22}

  # A large one for a hologram or a menu.
  - {name: portal, gif: ../../assets/demo/portal.gif, keywords: false, height: 40, size: 80}
