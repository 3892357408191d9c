# One emoji of each kind, for the check in the game that docs/guide/game-check.md describes.

pack:
  description: A check of packgen's emoji

animations:
  - {name: legacy, gif: ../../assets/demo/fire.gif, g: 1}
  - {name: grid, gif: ../../assets/demo/water16.gif, speed: 12, tier: 3}
  - {name: timeline, gif: ../../assets/demo/wink.gif}
  - {name: pages, gif: ../../assets/demo/portal.gif, size: 256, height: 32}
  - {name: wide, gif: ../../assets/demo/gg.gif, height: 24}
  - {name: sprite, gif: ../../assets/demo/wizard.gif, mode: sprite}
