# mine
animations:
  - gif: a.gif
  - {gif: b.gif, g: 20, speed: 9}
  - gif: c.gif
  - gif: "cats/*.gif"
