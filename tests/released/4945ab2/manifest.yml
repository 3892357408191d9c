# Saved with commit 4945ab2, like every file beside it. Never change them: later releases must open them.
pack:
  name: chat
  description: Released
  plugins: [craftengine, nexo, itemsadder]
defaults:
  permission: false
  pages: auto
animations:
  - {name: wave, gif: wave.gif, was: hello}
  - {name: long, gif: long.gif, height: 25, permission: emoji.vip}
  - {name: banner, gif: banner.gif, height: 20, keywords: false}
  - {name: grown, gif: grown.gif, height: 22}
  - {name: grid, gif: wave.gif, g: 20, size: 16}
  - {name: sprite, gif: wave.gif, mode: sprite}
