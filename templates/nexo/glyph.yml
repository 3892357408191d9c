{{key}}:
  texture: {{texture}}
  height: {{height}}
  ascent: {{ascent}}
  char: {{char}}
  font: {{font}}
  permission: {{permission}}
  placeholders: {{keywords}}
  tabcomplete: {{completed}}
  is_emoji: {{typed}}
