{{key}}:
  texture: {{texture}}
  height: {{height}}
  ascent: {{ascent}}
  char: {{char}}
  is_emoji: {{typed}}
  appearance:
    font: {{font}}
  chat:
    placeholders: {{keywords}}
    permission: {{permission}}
    tabcomplete: {{completed}}
