{{key}}:
  texture: {{texture}}
  height: {{height}}
  ascent: {{ascent}}
  font: {{font}}
  permission: {{permission}}
  placeholders: {{keywords}}
  tabcomplete: true
  is_emoji: true
