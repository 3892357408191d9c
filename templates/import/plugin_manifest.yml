# Made by `packgen import` from the animations of a chat plugin.
pack:
  name: emoji
  plugins: [{{plugins}}]

animations:
{{entries}}
