{{key}}:
  texture: {{texture}}
  height: {{height}}
  ascent: {{ascent}}
  char: {{char}}
  is_emoji: true
  appearance:
    font: {{font}}
  chat:
    placeholders: {{keywords}}
    permission: {{permission}}
    tabcomplete: true
